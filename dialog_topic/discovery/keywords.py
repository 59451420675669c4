"""The phrases that set one group of utterances apart from the others."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, count, groupby, pairwise

from dialog_topic.core.dialogue import Parsed, Token
from dialog_topic.language.names import fold
from dialog_topic.language.terms import is_stop_word

KEYWORDS = 8  # more describe a topic better, and take longer to review
COMMON = 0.6  # the power of a phrase's count in its score: higher prefers common phrases to exclusive ones
PAIR = 1.5  # how much more two English words say than one
OWN = 0.55  # the share of a keyword's uses that its group must have: lower misleads the tracker
LONGEST = 24  # characters; a longer run of nouns is an address or a code


def phrases(tokens: Sequence[Token]) -> Iterator[str]:
    """Whole compound nouns (駐車場, and never 駐車), and Latin words alone and in pairs, as they were written."""
    prefixes = accumulate(token.lemma == "御" for token in tokens)  # each starts a new word
    for (kind, _), group in groupby(zip(tokens, prefixes), lambda pair: (_kind(pair[0]), pair[1])):
        run = [token for token, _ in group]
        if kind == "latin":
            words = [token.surface for token in run]
            yield from (word for word in words if 2 < len(word) <= LONGEST)
            yield from map(" ".join, pairwise(words))
        elif kind == "compound" and any(t.pos in ("noun", "name") and not is_stop_word(t) for t in run):
            phrase = _compound(run)
            if (
                len(phrase) <= LONGEST
                and all(t.pos != "number" for t in run)
                and not (len(phrase) == 1 and phrase < "一")
            ):
                yield phrase


def _kind(token: Token) -> str | None:
    if token.pos == "noun" and token.surface < "\u2000":
        return None if is_stop_word(token) else "latin"
    return "compound" if token.pos in ("noun", "name", "affix", "number") else None


def _compound(run: Sequence[Token]) -> str:
    """Without a polite prefix, unless the word leans on it: ご予算 is 予算, but お子様 is not 子様."""
    if len(run) > 1 and run[0].lemma == "御" and len(run[1].surface) > 1:
        run = run[1:]
    return "".join(token.surface for token in run)


def keywords(groups: Sequence[Iterable[Parsed]]) -> list[list[str]]:
    """Each group's best phrases, best first: frequent in it, and rare outside it."""
    tallies = [Counter(p for u in group for p in dict.fromkeys(phrases(u.tokens))) for group in groups]
    overall: Counter[str] = Counter()
    for tally in tallies:
        overall.update(tally)
    return [_best(tally, overall) for tally in tallies]


def _best(tally: Counter[str], overall: Counter[str]) -> list[str]:
    shares = {phrase: n / overall[phrase] for phrase, n in tally.items()}
    scores = {phrase: n**COMMON * shares[phrase] * (PAIR if " " in phrase else 1) for phrase, n in tally.items()}
    ranked = sorted(scores, key=lambda phrase: -scores[phrase])
    others = (p for p in ranked[1:] if shares[p] >= OWN and tally[p] >= tally[ranked[0]] ** 0.25)  # no chance mentions
    return [*ranked[:1], *others][:KEYWORDS]


def title(best: Sequence[str]) -> str:
    """A name made of the best phrase and the next that says something else.

    >>> title(["駐車場", "無料駐車場", "車"]), title(["check balance", "balance", "savings"])
    ('駐車場', 'check balance / savings')
    """
    return joined([*best[:1], *(phrase for phrase in best if not overlap(phrase, best[0]))][:2])


def joined(phrases: Sequence[str]) -> str:
    return (" / " if all(map(str.isascii, phrases)) else "・").join(phrases)


def overlap(one: str, other: str) -> bool:
    """Whether one phrase holds the other, or they share a word."""
    return one in other or other in one or not {*one.split()}.isdisjoint(other.split())


def unique_id(best: Sequence[str], taken: Iterable[str]) -> str:
    """The best phrase as an id; with another phrase, or else a number, if that is taken.

    >>> unique_id(["lost card", "stolen"], ["Lost_Card"]), unique_id([], ["other"])
    ('lost_card_stolen', 'other_2')
    """
    first, *rest = ["_".join(re.findall(r"\w+", phrase.lower())) or phrase for phrase in best] or ["other"]
    used = set(map(fold, taken))
    endings = chain((phrase for phrase in rest if phrase not in first), count(2))
    return next(name for name in chain([first], (f"{first}_{ending}" for ending in endings)) if fold(name) not in used)
