"""How well topics are found without labels, and what it costs.

    python benchmarks/discovery.py CORPORA [TABLE...] [--encoder embeddings[:MODEL]] [--only NAME...]

CORPORA is a folder of labelled JSON Lines files. Discovery ignores their labels, which only score it.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import fmean

from scipy.optimize import linear_sum_assignment
from sklearn.metrics import normalized_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix, pair_confusion_matrix

import dialog_topic as dt
from dialog_topic.builtin.extractors.paper import PaperExtractor
from dialog_topic.evaluation.measures import pk
from dialog_topic.language.acts import is_question
from dialog_topic.tracking.parser import Parser

DIALOGUES = ["ja-hotel.test", "ja-travel.test", "ja-movie.test", "en-services.test", "en-fraud.test"]
LABELLED = [*DIALOGUES, "ja-requests", "en-banking"]
FOOTERS = {
    "en": " Was this helpful? Visit our help centre for questions about billing, or reply STOP to opt out.",
    "ja": " このメッセージは自動応答です。ご不明な点はサポート窓口までお問い合わせください。",
}


def flat(rows):
    return [item for row in rows for item in row]


def labels(dialogues):
    return [u.topic for dialogue in dialogues for u in dialogue.utterances]


def agreement(gold, found):
    """NMI / matched accuracy. Utterances without a topic form one cluster."""
    found = list(map(str, found))
    table = contingency_matrix(gold, found)
    matched = table[linear_sum_assignment(-table)].sum() / len(gold)
    return f"{normalized_mutual_info_score(gold, found):.3f} / {matched:.3f}"


def changed(dialogues, change):
    return [replace(d, utterances=tuple(replace(u, **change(u)) for u in d.utterances)) for d in dialogues]


def labels_by_topic(found):
    counts = defaultdict(Counter)
    for topic, label in zip(flat(found.assignments), labels(found.dialogues)):
        counts[topic][label] += 1
    return {topic: each for topic, each in counts.items() if topic}


def tracked(found):
    """The agreement of the assignments, and of the final and live topics of a model of the unedited draft."""
    logs = changed(found.dialogues, lambda u: {"topic": None})
    model = dt.train(found.scenario, logs)
    replays = [dt.replay(model, dialogue) for dialogue in logs]
    answers = found.assignments, [r.finals for r in replays], [[t.topic for t in r.turns] for r in replays]
    return [agreement(labels(found.dialogues), flat(each)) for each in answers]


def table(header, rows):
    print("|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row), "|", flush=True)
    print()


class Benchmark:
    def __init__(self, folder, encoder, only):
        self.folder, self.scenario, self.only = folder, dt.Scenario(encoder=encoder), only

    def corpora(self, names):
        return ((name, dt.read(self.folder / f"{name}.jsonl")) for name in names if name in (self.only or names))

    def records(self, name):
        lines = (self.folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        return [json.loads(line)["utterances"] for line in lines]

    def parser(self, dialogues):
        return Parser(self.scenario, [u.text for dialogue in dialogues[:50] for u in dialogue.utterances])

    def discover(self, dialogues, **options):
        return dt.discover(dialogues, self.scenario, **options)

    def quality(self):
        yield "corpus", "true topics", "topics found", "assignments", "tracker, final", "tracker, live", "scripted"
        for name, dialogues in self.corpora(LABELLED):
            found, gold = self.discover(dialogues), labels(dialogues)
            yield name, len(set(gold)), len(found.topics), *tracked(found), "yes" if found.scripted else "no"

    def conditions(self):
        yield "corpus", "as it is", "with the true number", "with a footer", "no speakers", "as one dialogue"
        for name, dialogues in self.corpora(["ja-hotel.test", "ja-travel.test", "en-services.test"]):
            gold, footer = labels(dialogues), FOOTERS[name[:2]]
            last = dialogues[0].utterances[:2][-1].speaker  # who replies
            runs = [
                (dialogues, None),
                (dialogues, len(set(gold))),
                (changed(dialogues, lambda u, f=footer, s=last: {"text": u.text + f * (u.speaker == s)}), None),
                (changed(dialogues, lambda u: {"speaker": None}), None),
                ([dt.Dialogue("all", tuple(flat(d.utterances for d in dialogues)))], None),
            ]
            yield name, *(agreement(gold, flat(self.discover(logs, topics=n).assignments)) for logs, n in runs)

    def encoded(self):
        yield "corpus", "topics found", "assignments"
        for name, dialogues in self.corpora(["ja-requests", "en-banking"]):
            found = self.discover(dialogues)
            yield name, len(found.topics), agreement(labels(dialogues), flat(found.assignments))

    def steps(self):
        yield "corpus", "true steps", "steps found", "assignments", "tracker, final", "tracker, live", "no speakers"
        for name, dialogues in self.corpora(["en-fraud.test"]):
            found, gold = self.discover(dialogues, by="steps"), labels(dialogues)
            anonymous = self.discover(changed(dialogues, lambda u: {"speaker": None}), by="steps")
            yield name, len(set(gold)), len(found.topics), *tracked(found), agreement(gold, flat(anonymous.assignments))

    def marks(self):
        yield "corpus", "marked topics", "their purity", "other topics", "their purity"
        for name, dialogues in self.corpora(["ja-hotel.test", "ja-requests", "en-banking"]):
            found = self.discover(dialogues)
            purity = {topic: max(counts.values()) / counts.total() for topic, counts in labels_by_topic(found).items()}
            groups = [
                [share for t, share in purity.items() if bool(found.topics[t].weak) == is_weak] for is_weak in (1, 0)
            ]
            yield name, *flat((len(group), fmean(group) if group else "") for group in groups)

    def refresh(self):
        yield "corpus", "topics in the draft", "new", "error in sizes", "deleted topics proposed again"
        for name, dialogues in self.corpora(["ja-hotel.test", "ja-travel.test", "en-services.test"]):
            earlier = self.discover(dt.read(self.folder / f"{name.replace('.test', '.train')}.jsonl")[: len(dialogues)])
            draft, label_of = earlier.scenario, {t: max(n, key=n.get) for t, n in labels_by_topic(earlier).items()}
            whole, gold, sizes = dt.discover(dialogues, draft), Counter(labels(dialogues)), Counter()
            for topic, label in label_of.items():
                sizes[label] += whole.topics[topic].size
            known, again = sorted(gold.keys() & label_of.values()), 0
            for gone in (set(known[n::4]) for n in range(4)):
                kept = {topic: body for topic, body in draft.topics.items() if label_of[topic] not in gone}
                found = dt.discover(dialogues, replace(draft, topics=kept))
                again += len(gone & {max(n, key=n.get) for t, n in labels_by_topic(found).items() if t not in kept})
            error = sum(abs(sizes[label] - gold[label]) for label in known) / sum(gold[label] for label in known)
            yield name, len(draft.topics), len(whole.topics) - len(draft.topics), error, f"{again} of {len(known)}"

    def paper(self):
        yield "corpus", "round", "questions", "clusters", "NMI / matched", "pair precision", "pair recall"
        for name, dialogues in self.corpora(["ja-hotel.test", "ja-travel.test", "ja-requests", "en-banking"]):
            parsed = self.parser(dialogues).parse_dialogues(dialogues)
            for number, clusters in enumerate(PaperExtractor().rounds(parsed), 1):
                gold, found = zip(*((a, b) for a, b in zip(labels(dialogues), flat(clusters)) if b is not None))
                (_, wrong), (missed, right) = pair_confusion_matrix(gold, found)
                pairs = right / (right + wrong), right / (right + missed)
                yield name, number, len(gold), len(set(found)), agreement(gold, found), *pairs

    def questions(self):
        yield "corpus", "kind of utterance", "count", "taken for questions", "without question marks"
        for name, dialogues in self.corpora(["ja-booking", "ja-roleplay"]):
            parser, counts = Parser(dt.Scenario()), Counter()
            for said, records in zip(parser.parse_dialogues(dialogues), self.records(name)):
                for utterance, before, record in zip(said, [None, *said], records):
                    text, marks = re.subn("[?？]", " ", utterance.text)
                    kind = record.get("act") if name == "ja-booking" else "with ？" if marks else "without ？"
                    counts[kind, 0] += 1
                    counts[kind, 1] += is_question(utterance)
                    counts[kind, 2] += is_question(parser.parse(text, utterance.speaker, before and before.manner))
            for kind in sorted({kind for kind, _ in counts} - {None}):
                yield name, kind, *(counts[kind, n] for n in range(3))

    def segments(self):
        yield "corpus", "no boundaries", "`shifts`"
        for name, dialogues in self.corpora([*DIALOGUES, "en-chat"]):
            parser, errors = self.parser(dialogues), []
            for dialogue, records in zip(dialogues, self.records(name)):
                gold = [record.get("segment", record.get("topic")) for record in records]
                found = [part.start for part in dt.segment(dialogue, parser) for _ in range(part.start, part.end)]
                errors.append((pk(gold, [0] * len(gold)), pk(gold, found)))
            yield name, *map(fmean, zip(*(pair for pair in errors if None not in pair)))

    def speed(self):
        yield "corpus", "utterances", "CPU seconds", "peak MB"
        for name in ("ja-hotel.train", "en-services.train", "ja-requests"):
            for size in (5_000, 50_000):
                yield name, f"{size:,}", *run_command(enlarged(self.records(name), size))


def enlarged(dialogues, size):
    """The dialogues over and over. A copy's utterances end in the start of a stranger's, so that few are the same."""
    texts, total = [u["text"] for u in flat(dialogues)], 0
    for said in cycle(dialogues):
        copy = total // len(texts)
        extras = (texts[(n * 7 + copy * 101) % len(texts)][:8] if copy else "" for n in range(total, size))
        yield [{"speaker": u["speaker"], "text": f"{u['text']} {extra}"} for u, extra in zip(said, extras)]
        if (total := total + len(said)) >= size:
            return


def run_command(dialogues):
    with tempfile.TemporaryDirectory() as folder:
        lines = (json.dumps({"id": n, "utterances": said}) for n, said in enumerate(dialogues))
        Path(folder, "logs.jsonl").write_text("\n".join(lines))
        command = [sys.executable, "-m", "dialog_topic", "discover", "logs.jsonl", "-o", "draft.yaml"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"discover failed with status {status}")
        return f"{usage.ru_utime + usage.ru_stime:.1f}", usage.ru_maxrss // 1024


if __name__ == "__main__":
    tables = [
        "speed",
        "quality",
        "conditions",
        "encoded",
        "steps",
        "marks",
        "refresh",
        "paper",
        "questions",
        "segments",
    ]
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(tables))
    arguments.add_argument("--encoder")
    arguments.add_argument("--only", nargs="+", metavar="NAME", help="corpora, such as en-banking")
    args = arguments.parse_args()
    for chosen in args.tables or tables:
        rows = getattr(Benchmark(args.corpora, args.encoder, args.only), chosen)()
        table(next(rows), rows)
