"""Whether `trends` finds a subject that the model was never taught, and counts the known ones rightly.

    python benchmarks/trends.py CORPORA [NAME...] [--tune] [--draws N] [--cache FOLDER]

Each topic is withheld in turn, and starts in a later week in a tenth of the dialogues. A model learns from the scenario
alone, or also from those of the first 300 training dialogues that lack the topic. Weeks are drawn, without replacement,
from the test split; with --tune, from the rest of the training split.
"""

import argparse
import pickle
import random
import time
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from audit import print_table

import dialog_topic as dt
from dialog_topic.scenario.masking import masked
from dialog_topic.trending.observation import observe
from dialog_topic.trending.spool import spooled
from dialog_topic.trending.timeline import summarise

LABELLED = 300
MONDAY = date(2025, 1, 6)
SHARE = 0.1
WEEKS = {False: [(40, 4), (80, 2)], True: [(40, 4), (80, 2), (80, 5)]}  # dialogues a week, and weeks; True is --tune


def topics_of(dialogue):
    return {u.topic for u in dialogue.utterances} - {None}


def tracked(name, withheld, labelled, args):
    """A model, and its observations of the dialogues that weeks are drawn from."""
    stem = args.cache and args.cache / f"{name}.{withheld}.{labelled}.{'tune' if args.tune else 'test'}"
    if stem and Path(f"{stem}.pickle").exists():
        return pickle.loads(Path(f"{stem}.pickle").read_bytes())
    scenario, train = dt.Scenario.load(args.corpora / f"{name}.scenario.yaml"), read(name, "train", args)
    scenario = replace(scenario, topics={id: topic for id, topic in scenario.topics.items() if id != withheld})
    model = dt.train(scenario, [d for d in train[:labelled] if withheld not in topics_of(d)])
    result = model, [observe(model, d) for d in (train[LABELLED:] if args.tune else read(name, "test", args))]
    if stem:
        Path(f"{stem}.pickle").write_bytes(pickle.dumps(result))
    return result


def read(name, split, args):
    return dt.read(args.corpora / f"{name}.{split}.jsonl")


def draw(observations, topic, size, weeks, seed, share=SHARE):
    """Weeks without the topic, and a last one in which it starts. A small split gives smaller weeks."""
    rng = random.Random(seed)
    having = [each for each in observations if topic in topics_of(each.dialogue)]
    others = [each for each in observations if topic not in topics_of(each.dialogue)]
    new = min(len(having), round(share * size))
    size = min(size, (len(others) + new) // weeks)
    drawn = rng.sample(others, size * weeks - new) + rng.sample(having, new)
    return [drawn[n : n + size] for n in range(0, len(drawn), size)]


def periods_of(model, weeks):
    dated = [(MONDAY + timedelta(weeks=n), each) for n, week in enumerate(weeks) for each in week]
    with spooled((place, *pair) for place, pair in enumerate(dated)) as spool:
        return list(summarise(model, spool, "week")), [each.dialogue for _, each in dated]


def is_about(topic, subject, model, dialogues):
    """Whether most of its dialogues have the topic, and most of its examples are utterances labelled with it."""
    own = [masked(model.scenario, dialogues[place], keep_operators=False) for place in subject.places]
    texts = {u.text.strip() for d in own for u in d.utterances if u.topic == topic}
    having, right = sum(topic in topics_of(d) for d in own), sum(text in texts for text in subject.examples)
    return 2 * having > len(own) and 2 * right > len(subject.examples)


def emergence(name, labelled, args):
    full = tracked(name, None, labelled, args)
    counts = defaultdict(Counter)
    for topic in sorted({topic for each in full[1] for topic in topics_of(each.dialogue)}):
        model, observations = tracked(name, topic, labelled, args)
        for shape, seed in ((shape, f"{topic}{n}") for shape in WEEKS[args.tune] for n in range(args.draws)):
            tally = counts[shape]
            periods, dialogues = periods_of(model, draw(observations, topic, *shape, seed))
            found = any(is_about(topic, subject, model, dialogues) for subject in periods[-1].emerging[:1])
            steady, _ = periods_of(model, draw(observations, topic, *shape, seed, share=0))
            known, _ = periods_of(full[0], draw(full[1], topic, *shape, seed))
            tally.update(cases=1, found=found, weeks=len(steady) - 1, known=bool(known[-1].emerging))
            tally.update(false=sum(bool(p.emerging) for p in steady), changed=sum(bool(p.changes) for p in steady))
            tally["rose"] += any(change.topic == topic for change in known[-1].changes)
            tally[topic] += not found
            if found:
                truth = {n for n, dialogue in enumerate(dialogues) if topic in topics_of(dialogue)}
                places = set(periods[-1].emerging[0].places)
                tally.update(right=len(truth & places), truth=len(truth), given=len(places))
    for (size, weeks), n in counts.items():
        shares = [n["found"] / n["cases"], n["false"] / n["weeks"], n["right"] / n["given"], n["right"] / n["truth"]]
        shares += [n["known"] / n["cases"], n["rose"] / n["cases"], n["changed"] / n["weeks"]]
        missed = ", ".join(topic for topic in full[0].topics if 2 * n[topic] > args.draws)
        yield [name, str(labelled), f"{weeks} × {size}", *(f"{share:.2f}" for share in shares), missed]


def volumes(name, labelled, args):
    model, observations = tracked(name, None, labelled, args)
    [period], dialogues = periods_of(model, [observations])
    truth = Counter(topic for dialogue in dialogues for topic in topics_of(dialogue))
    errors = {topic: abs(period.topics[topic] - n) / n for topic, n in truth.items()}
    overall = sum(errors[topic] * n for topic, n in truth.items()) / truth.total()
    within, worst = sum(error <= 0.1 for error in errors.values()), max(errors, key=errors.get)
    worst = f"{worst}: {period.topics[worst]} for {truth[worst]}"
    return [name, str(labelled), f"{overall:.1%}", f"{within} of {len(errors)}", worst]


def cost(name, args):
    """CPU time beside replaying, and for ten times the input."""
    model, observations = tracked(name, None, LABELLED, args)

    def stamped(n, dialogue):
        first = replace(dialogue.utterances[0], time=str(MONDAY + timedelta(weeks=n % 8)))
        return replace(dialogue, utterances=(first, *dialogue.utterances[1:]))

    def seconds(work, times=1):
        dialogues = [stamped(n, each.dialogue) for n, each in enumerate(observations * times)]
        start = time.process_time()
        work(dialogues)
        return time.process_time() - start

    replay = min(seconds(lambda dialogues: [dt.replay(model, d).finals for d in dialogues]) for _ in range(3))
    once, tenfold = (min(seconds(lambda ds: dt.trends(model, ds), times) for _ in range(2)) for times in (1, 10))
    return [name, f"{once / replay:.2f}", f"{tenfold / once:.1f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("names", nargs="*", default=["ja-travel", "en-services"])
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--draws", type=int, default=5, help="for each topic")
    parser.add_argument("--cache", type=Path, help="a folder for models and their answers; empty it when those change")
    args = parser.parse_args()

    runs = [(name, labelled) for labelled in (LABELLED, 0) for name in args.names]
    header = ["corpus", "labelled", "weeks", "found", "false", "precision", "recall", "known: emerges"]
    header += ["known: rises", "false change"]
    print_table("Emerging subjects", [*header, "mostly missed"], [r for run in runs for r in emergence(*run, args)])
    rows = [volumes(name, labelled, args) for name, labelled in runs]
    print_table("Volumes", ["corpus", "labelled", "error", "topics within 10%", "worst"], rows)
    if not args.tune:
        print_table("Cost", ["corpus", "trends / replay", "ten times the input"], [cost(n, args) for n in args.names])


if __name__ == "__main__":
    main()
