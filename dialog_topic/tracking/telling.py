"""Whether an agent's words tell something, or only ask, echo or put off. In Japanese and English."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from dialog_topic.core.corpus import Corpus
from dialog_topic.core.cues import is_backchannel
from dialog_topic.core.dialogue import CONTENT, Parsed
from dialog_topic.core.questions import is_question

WORDS_TOLD = 2  # content words beside a question that make it more than a question; "Thanks." has fewer
ALIKE = 0.7  # the overlap from which a question is one of the script's own: lower lets any question on the topic pass
ASKED = 0.2  # the share of dialogues that makes asking the way to take a step: lower excuses slack explanations

_CLAUSE_END = re.compile(r"(?<=[。!?\n])|(?<=[.,]) |(?<=です|ます)(?![かねっ。!?]|よね)")
_STALLS = re.compile(
    r"^(?:はい)?\W*[^はが\d一二三四五六七八九十百千万]{1,14}(?:です|でございます)ね\W*$"  # 「料金ですね」
    r"|(?:後ほど|のちほど|後で|あとで|後日).{0,12}(?:説明|案内|お伝え|お答え|お話)"
    r"|お待ち(?:ください|下さい)|お答え(?:でき|しかね)|(?:わ|分)かり(?:かね|ません)"
    r"|^\W*(?:so |and |now )?(?:about|regarding|as for) [a-z ]+,$"
    r"|\b(?:explain|cover|discuss|get to|back to|go over|talk about|tell you) .{0,40}\b(?:later|in a (?:moment|minute))"
    r"|\b(?:hold on|one moment|(?:can't|cannot) (?:tell|say|discuss))\b"
)


def tells(utterance: Parsed) -> bool:
    """Whether anything of substance is left without the clauses that ask or stall."""
    clauses = _clauses(utterance.text)
    told = [clause for clause in clauses if not _is_empty(clause)]
    if len(told) == len(clauses):
        return True
    rest = " ".join(told)
    return sum((t.pos in CONTENT or t.pos == "number") and t.surface in rest for t in utterance.tokens) >= WORDS_TOLD


class Lines:
    """The examples of a step that tell nothing. An agent who says one is taking the step, as in an identity check."""

    def __init__(self, examples: Iterable[str]) -> None:
        self._lines = [_trigrams(clause) for text in examples for clause in _clauses(text) if _is_empty(clause)]

    def __contains__(self, text: str) -> bool:
        said = map(_trigrams, _clauses(text))
        return any(2 * len(a & b) >= ALIKE * (len(a) + len(b)) for a in said for b in self._lines)


def asking_steps(corpus: Corpus) -> list[str]:
    """The steps that agents take by asking alone in a fair share of the labelled dialogues."""
    taken, asked = Counter[int](), Counter[int]()
    steps = list(corpus.scenario.topics.items())
    for dialogue in corpus.dialogues:
        own = [(k, u) for k, u in zip(dialogue.topics, dialogue.utterances) if k is not None and u.role == "agent"]
        own = [(k, u) for k, u in own if steps[k][1].role == "agent" and not is_backchannel(u.tokens)]
        taken.update(topics := {k for k, _ in own})
        asked.update(topics - {k for k, u in own if tells(u)})
    return [name for k, (name, _) in enumerate(steps) if asked[k] >= max(2, ASKED * taken[k])]


def _clauses(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    return [clause for clause in _CLAUSE_END.split(plain) if clause]


def _is_empty(clause: str) -> bool:
    return _STALLS.search(clause) is not None or is_question(Parsed(clause, []))


def _trigrams(clause: str) -> set[str]:
    letters = f" {re.sub(r'[^0-9a-zぁ-鿿]+', ' ', clause).strip()} "
    return {letters[n : n + 3] for n in range(max(1, len(letters) - 2))}
