"""A cluster's keywords and examples, taken from its dialogues once they are masked."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from dialog_topic.core.dialogue import Dialogue, Parsed
from dialog_topic.discovery.keywords import phrases
from dialog_topic.scenario.masking import masked
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.replay import Heard, replay
from dialog_topic.trending.clusters import Cluster
from dialog_topic.trending.words import content, lemma_of, opens

KEYWORDS = 5
EXAMPLES = 3
WHOLE = 0.5  # the share of a word's uses that a longer phrase must have to stand for it: lower is more particular
LONG = 160  # characters; a longer utterance is an example only for want of others


def describe(model: Model, cluster: Cluster, dialogues: Iterable[Dialogue]) -> tuple[list[str], list[str]] | None:
    """None if the word that the cluster grew from is personal data, such as a new operator's name."""
    originals = list(dialogues)
    shown = [masked(model.scenario, dialogue, keep_operators=False) for dialogue in originals]
    heard = [replay(model, dialogue).heard for dialogue in shown]
    said = [[each.parsed for each in dialogue] for dialogue in heard]
    survivors, uses = _uses(said), _uses(model.parser.parse_all(dialogue.utterances) for dialogue in originals)
    seed, *_ = lemmas = list(dict.fromkeys(map(lemma_of, [*cluster.marks, *sorted(cluster.words)])))
    words = [lemma for lemma in lemmas if 2 * survivors[lemma] > uses[lemma]]
    if seed not in words:
        return None
    words.sort(key=lambda word: (word != seed, -survivors[word]))
    return list(_keywords(words, [u for dialogue in said for u in dialogue]))[:KEYWORDS], _examples(words, heard)


def _uses(dialogues: Iterable[Sequence[Parsed]]) -> Counter[str]:
    return Counter(lemma for said in dialogues for lemma in {token.lemma for u in said for token in content(u)})


def _keywords(words: Sequence[str], said: Sequence[Parsed]) -> Iterator[str]:
    """Each word as people write it: in its usual phrase if it has one, as 宿泊 has in 宿泊施設."""
    forms: dict[str, Counter[str]] = {word: Counter() for word in words}
    wholes: dict[str, Counter[str]] = {word: Counter() for word in words}
    for utterance in said:
        found = list(dict.fromkeys(phrases(utterance.tokens)))
        for token in dict.fromkeys(token for token in content(utterance) if token.lemma in forms):
            forms[token.lemma][token.surface if token.pos in ("noun", "name") else token.lemma] += 1
            wholes[token.lemma].update(phrase for phrase in found if token.surface in phrase != token.surface)
    chosen: list[str] = []
    for word in words:
        [(form, _)] = forms[word].most_common(1)
        usual = [phrase for phrase, n in wholes[word].most_common(1) if n > WHOLE * forms[word].total()]
        if not any(form in (keyword.split() if keyword.isascii() else keyword) for keyword in chosen):
            chosen.append([*usual, form][0])
            yield chosen[-1]


def _examples(words: Sequence[str], dialogues: Iterable[Sequence[Heard]]) -> list[str]:
    """Of each dialogue, the utterance that best brings the subject up; and the best of those."""
    weights = {word: 1 / rank for rank, word in enumerate(words, 1)}

    def merit(heard: Heard) -> float:
        """It is made of the subject's words, opens a topic, leaves the tracker in doubt, and is not too long."""
        lemmas = sorted({token.lemma for token in content(heard.parsed)})
        typical = sum(weights.get(lemma, 0) for lemma in lemmas) / (len(lemmas) + 5)
        brief = min(1, LONG / (len(heard.parsed.text) + 1))
        return typical * (0.2 + opens(heard.parsed)) * (1.2 - heard.turn.confidence) * brief

    best = sorted((max(said, key=merit) for said in dialogues), key=merit, reverse=True)
    texts = dict.fromkeys(each.parsed.text.strip() for each in best if merit(each))
    return [text if len(text) <= 2 * LONG else f"{text[: 2 * LONG]}…" for text in texts][:EXAMPLES]
