"""How far the audit can be trusted, and what it costs.

    python benchmarks/audit.py CORPORA [NAME...] [--folds N] [--variants]

CORPORA is a folder of NAME.train.jsonl, NAME.test.jsonl and NAME.scenario.yaml. With --folds, the test
splits are left alone and the training splits are cross-validated, which is how the rules are tuned.
"""

import argparse
import re
import time
from collections import Counter
from dataclasses import replace
from itertools import chain, groupby, pairwise
from pathlib import Path

import chatbots

import dialog_topic as dt

HELD_OUT = 300  # dialogues after which no further fold is run
TIMED = 50  # dialogues
REDRAWN = 100  # dialogues whose lines are joined and split
SENTENCE_END = re.compile(r"(?<=[。！？])(?![。！？」』）])|(?<=[.!?]) +")


def splits(train_file, folds):
    dialogues = dt.read(train_file)
    if not folds:
        return [(dialogues, dt.read(str(train_file).replace(".train.", ".test.")))]
    needed = min(folds, -(-HELD_OUT * folds // len(dialogues)))
    return [([d for n, d in enumerate(dialogues) if n % folds != f], dialogues[f::folds]) for f in range(needed)]


def without(dialogue, topic, speaker=None):
    kept = (u for u in dialogue.utterances if u.topic != topic or speaker not in (None, u.speaker))
    return replace(dialogue, utterances=tuple(kept))


def verdicts(model, dialogues, speaker=None):
    """How each real step is judged, and how it is judged once its utterances (or that speaker's) are cut out."""
    counts = Counter()
    for dialogue, call in zip(dialogues, dt.audit(model, dialogues, unmasked=True).calls):
        topics = sorted({u.topic for u in dialogue.utterances if u.topic and speaker in (None, u.speaker)})
        cuts = dt.audit(model, [without(dialogue, topic, speaker) for topic in topics], unmasked=True).calls
        for topic, cut in zip(topics, cuts):
            counts["real", call.steps[topic].status if topic in call.steps else "absent"] += 1
            counts["cut", cut.steps[topic].status if topic in cut.steps else "absent"] += 1
    return counts


def figures(counts):
    steps = counts.total() / 2
    shares = [steps - counts["cut", "covered"], counts["real", "covered"]]
    shares += [counts["cut", "uncertain"], counts["real", "uncertain"]]
    return [f"{steps:.0f}", *(f"{share / steps:.3f}" for share in shares)]


def all_required(scenario, dialogues):
    """Every topic required of the agent, who is taken to be whoever opens most topics."""
    openers = Counter(b.speaker for d in dialogues for a, b in pairwise(d.utterances) if a.topic != b.topic)
    names = [name for name, _ in openers.most_common()]
    agent = "agent" if "agent" in {u.speaker for d in dialogues for u in d.utterances} else names[0]
    others = {u.speaker for d in dialogues for u in d.utterances} - {agent}
    topics = {name: replace(topic, required=True) for name, topic in scenario.topics.items()}
    return replace(scenario, topics=topics, speakers={"agent": (agent,), "user": tuple(sorted(others))}), agent


def run_together(utterances):
    return replace(utterances[0], text=" ".join(utterance.text for utterance in utterances))


def joined(dialogue):
    turns = groupby(dialogue.utterances, lambda utterance: utterance.speaker)
    return replace(dialogue, utterances=tuple(run_together(list(run)) for _, run in turns))


def split(dialogue):
    said = (replace(u, text=text) for u in dialogue.utterances for text in SENTENCE_END.split(u.text) if text.strip())
    return replace(dialogue, utterances=tuple(said))


def two_steps(dialogue, agent):
    """For each change of topic, the two topics, and the agent's turns on either side of it: apart and as one turn."""
    runs = [list(run) for _, run in groupby(dialogue.utterances, lambda utterance: utterance.topic)]
    own = [[utterance for utterance in run if utterance.speaker == agent] for run in runs]
    for n, (first, second) in enumerate(pairwise(own)):
        if first and second:
            end, start = runs[n].index(first[-1]), runs[n + 1].index(second[0])
            before, after = [*chain(*runs[:n]), *runs[n][:end]], [*runs[n + 1][start + 1 :], *chain(*runs[n + 2 :])]
            together = (*before, run_together([first[-1], second[0]]), *after)
            yield (first[0].topic, second[0].topic), replace(dialogue, utterances=together)


def steadiness(model, dialogues, agent):
    """How the verdicts on each dialogue's own steps, and on any other that came up, bear a change of its lines."""
    counts = Counter()
    for dialogue in dialogues:
        pairs = list(two_steps(dialogue, agent))
        variants = [dialogue, joined(dialogue), split(dialogue), *(together for _, together in pairs)]
        whole, *calls = dt.audit(model, variants, unmasked=True).calls
        own = {utterance.topic for utterance in dialogue.utterances}
        for name, call in zip(["joined", "split"], calls):
            steps = own.intersection(whole.steps).union(whole.covered, whole.uncertain, call.covered, call.uncertain)
            counts[name, "steps"] += len(steps)
            counts[name] += sum(whole.steps[step].status != call.steps[step].status for step in steps)
        for (topics, _), call in zip(pairs, calls[2:]):
            counts["apart"] += set(topics) <= set(whole.covered)
            counts["together"] += set(topics) <= set(call.covered)
    return counts


def steadiness_figures(counts):
    changed = [counts[name] / counts[name, "steps"] for name in ("joined", "split")]
    return [f"{share:.3f}" for share in (*changed, counts["together"] / max(1, counts["apart"]))]


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def cost(model, dialogues):
    """Auditing, records included, over replaying; and ten times the input over once. The least of several runs."""
    works = [
        lambda: [dt.replay(model, dialogue).finals for dialogue in dialogues],
        lambda: list(dt.audit(model, dialogues).records()),
    ]
    replay, audit = map(min, zip(*([cpu_seconds(work) for work in works] for _ in range(7))))
    tenfold = cpu_seconds(lambda: list(dt.audit(model, dialogues * 10).records()))
    return [f"{audit / replay:.2f}", f"{tenfold / audit:.1f}"]


def print_table(title, header, rows):
    print(f"\n### {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(row), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("names", nargs="*", help="the corpora to run; all by default")
    parser.add_argument("--folds", type=int)
    parser.add_argument("--variants", action="store_true", help="also the paper's method, and examples alone")
    args = parser.parse_args()

    tables, costs, steady = {}, [], {}
    files = [args.corpora / f"{name}.train.jsonl" for name in args.names]
    every = (file for file in args.corpora.glob("*.train.jsonl") if file.name.split(".")[0] not in chatbots.CORPORA)
    for file in files or sorted(every):
        name = file.name.removesuffix(".train.jsonl")
        scenario = dt.Scenario.load(file.with_name(f"{name}.scenario.yaml"))
        for train, test in splits(file, args.folds):
            strict, agent = all_required(scenario, train)
            runs = {
                "Nothing required": (model := dt.train(train), None),
                "Every step required of the agent": (demanding := dt.train(strict, train), None),
                "Every step required of the agent, and only the agent's turns cut": (demanding, agent),
            }
            if args.variants:
                runs["Five examples a topic"] = dt.train(scenario), None
                runs["The paper's method"] = dt.train(train, method="paper"), None
            for title, (each, speaker) in runs.items():
                tables.setdefault(title, {}).setdefault(name, Counter()).update(verdicts(each, test, speaker))
            steady.setdefault(name, Counter()).update(steadiness(demanding, test[:REDRAWN], agent))
        costs.append([name, *cost(model, test[:TIMED])])

    header = ["corpus", "steps", "cut: denied", "real: covered", "cut: uncertain", "real: uncertain"]
    for title, table in tables.items():
        print_table(title, header, [[name, *figures(counts)] for name, counts in table.items()])
    header = ["corpus", "changed by joining", "changed by splitting", "two steps in one turn"]
    print_table("Other lines", header, [[name, *steadiness_figures(counts)] for name, counts in steady.items()])
    print_table("Cost", ["corpus", "audit / replay", "ten times the input"], costs)


if __name__ == "__main__":
    main()
