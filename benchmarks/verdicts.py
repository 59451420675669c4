"""A model-written check that stating a step covers it, and that evading it does not.

    python benchmarks/verdicts.py [--held-out]

Each line of verdicts.yaml is put into a short call, after a greeting. Without --held-out, the half that may be tuned on
is judged, and its wrong verdicts are listed.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import yaml
from audit import print_table

import dialog_topic as dt


def judged(trade, held_out):
    others = trade.pop("others")
    topics = {name: dt.Topic(examples=tuple(examples)) for name, examples in others.items()}
    topics |= {name: dt.Topic(examples=tuple(step["examples"]), required=True) for name, step in trade.items()}
    model = dt.train(dt.Scenario(topics))
    for name, step in trade.items():
        for kind in ("stated", "evaded"):
            for line in step[kind][held_out::2]:
                said = [others["greeting"][0], *line.split(" // "), others["closing"][0]]
                call = dt.Dialogue(line, tuple(dt.Utterance(text, "agent") for text in said))
                yield kind, line, dt.audit(model, [call]).calls[0].steps[name]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    held_out = parser.parse_args().held_out
    counts = defaultdict(Counter)
    for name, trade in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8")).items():
        for kind, line, check in judged(trade, held_out):
            for language in name[:2], "both":
                counts[kind, language][check.status] += 1
            if not held_out and (check.status == "covered") != (kind == "stated"):
                print(kind, check.status, check.doubt, line)
    statuses = ["covered", "uncertain", "missed"]
    rows = [
        [*key, str(own.total()), *(f"{own[status] / own.total():.3f}" for status in statuses)]
        for key, own in sorted(counts.items())
    ]
    print_table("Verdicts", ["lines", "language", "number", *statuses], rows)


if __name__ == "__main__":
    main()
