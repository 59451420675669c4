"""A scenario's tracker inside chatbot sessions, beside a router that sees no context, as Markdown tables.

python benchmarks/chatbots.py CORPORA [--split train] [--encoder NAME] [--written] [--router]

Each user turn has a `kind`: a new `request`, a `follow-up` on it, or `off` for a request that no topic covers.
The router is logistic regression on the `embeddings` plugin's vectors. Its off-script score is the distance to the
nearest example.
"""

import argparse
import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import dialog_topic as dt
from dialog_topic.plugin.registry import registry

CORPORA = ("en-shop", "en-assistant", "ja-inquiries")
SURE = 0.8


def measures(new_feed: Callable, sessions: list[list[dict]]) -> dict[str, float]:
    asked, kept = [], []
    for session in sessions:
        feed = new_feed()
        for said in session:
            turn = feed(said["text"], said["speaker"])
            if said.get("kind") == "follow-up":
                kept.append(turn.topic == asked[-1][1].topic)
            elif "kind" in said:
                asked.append((said, turn))
    off = np.array([said["kind"] == "off" for said, _ in asked])
    right = np.array([turn.topic == said.get("topic", "") for said, turn in asked])
    marked = np.array([turn.off_script or turn.topic is None for _, turn in asked])
    sure = np.array([turn.confidence >= SURE for _, turn in asked]) & ~marked
    alone = [new_feed()(said["text"], "user").topic == said["topic"] for said, _ in asked if said["kind"] == "request"]
    return {
        "requests, each alone": np.mean(alone),
        "requests in their sessions": right[~off].mean(),
        "follow-ups that keep the topic": np.mean(kept),
        "off topic, AUROC": roc_auc_score(off, [turn.off_script_score if turn.topic else 1 for _, turn in asked]),
        "off topic, caught": marked[off].mean(),
        "false alarms": marked[~off].mean(),
        "confident answers": sure.mean(),
        "right among those": right[sure].mean(),
    }


def router(scenario: dt.Scenario) -> Callable:
    texts, topics = zip(*((text, name) for name, topic in scenario.topics.items() for text in topic.examples))
    encoder = registry().make("encoder", "embeddings", None, texts)
    examples = encoder.encode(texts)
    classifier = LogisticRegression(C=20, max_iter=1000).fit(examples, topics)

    @cache
    def answer(text: str) -> SimpleNamespace:
        vector = encoder.encode([text])
        chances, far = classifier.predict_proba(vector)[0], 1 - (examples @ vector[0]).max()
        topic = classifier.classes_[chances.argmax()]
        return SimpleNamespace(topic=topic, confidence=chances.max(), off_script=far > 0.5, off_script_score=far)

    return lambda text, speaker: answer(text)


def show(title: str, columns: list[dict[str, float]]) -> None:
    print(f"\n| {title} | {' | '.join(CORPORA)} |\n|---|{'--:|' * len(CORPORA)}")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(f'{column[row]:.3f}'.lstrip('0') for column in columns)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--encoder")
    parser.add_argument("--written", action="store_true", help="also learn from NAME.written.txt, where there is one")
    parser.add_argument("--router", action="store_true")
    options = parser.parse_args()
    whole, users, routed = [], [], []
    for name in CORPORA:
        scenario = replace(dt.Scenario.load(options.folder / f"{name}.scenario.yaml"), encoder=options.encoder)
        written = dt.read(list(options.folder.glob(f"{name}.written.txt"))) if options.written else []
        lines = (options.folder / f"{name}.{options.split}.jsonl").read_text("utf-8").splitlines()
        sessions, model = [json.loads(line)["utterances"] for line in lines], dt.train(scenario, written)
        whole.append(measures(lambda model=model: model.tracker().feed, sessions))
        sessions_of_users = [[said for said in session if said["speaker"] == "user"] for session in sessions]
        users.append(measures(lambda model=model: model.tracker().feed, sessions_of_users))
        if options.router:
            feed = router(scenario)
            routed.append(measures(lambda feed=feed: feed, sessions_of_users))
    for title, columns in {"dialog-topic": whole, "the user's turns only": users, "router": routed}.items():
        if columns:
            show(title, columns)


if __name__ == "__main__":
    main()
