"""Whether an agent's words take a step, or only ask about it or put it off. In Japanese and English."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from dialog_topic.core.dialogue import CONTENT, Parsed
from dialog_topic.language.normalisation import plain
from dialog_topic.language.questions import is_question

WORDS_TOLD = 2  # content words beside a question that make it more than a question; "Thanks." has fewer
WORDS_ASKED = 3  # words that make a question more than the step's name; 「料金は？」 has fewer
ALIKE = 0.3  # the overlap from which a question is one of the script's own: lower lets any question on the topic pass

Act = Literal["tells", "asks", "defers"]

_HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ゖ"))))
_CLAUSE_END = re.compile(r"(?<=[。!?\n])|(?<=で、)|(?<=[.,]) |(?<=です|ます)(?![かねっ。!?]|よね)")
# Talk about a step in its place: echoing, announcing or offering it, putting it off or pointing elsewhere.
_DEFERS = re.compile(
    r"^(?:はい)?\W*[^はが\d一二三四五六七八九十百千万]{1,14}(?:です|でございます)ね\W*$"
    r"|^.{1,14}(?:のこと|について|の件)(?:です|でしょう|でございます)[かが]?\W*$"
    r"|(?:説明|お伝え|お話し?|(?:について|の)、?ご案内)を?(?:いたし|致し|し|させていただき|申し上げ)ま(?:す|しょう)"
    r"|ご存[じ知]|気になりますよね|(?:ホームページ|サイト|資料)[をで](?:ご覧|ご確認)"
    r"|(?:ご質問|ご不明).{0,8}(?:ます|ません|でしょう|です)か"
    r"|(?:後ほど|のちほど|後で|あとで|後日).{0,12}(?:説明|案内|お伝え|お答え|お話)"
    r"|お待ち(?:ください|下さい)|(?:確認|お調べ)(?:いたし|致し|し)ます|お答え(?:でき|しかね)|(?:わ|分)かり(?:かね|ません)"
    r"|^\W*(?:so |and |now )?(?:about|regarding|as for) [a-z ]+,$"
    r"|\b(?:let me|i'll|i will|shall i|like me to) (?:now )?(?:explain|go over|tell you about) [a-z ]+\W*$"
    r"|\b(?:any questions|do you know(?! your)|are you aware|like to (?:hear|know))\b"
    r"|\b(?:explain|cover|discuss|get to|back to|go over|talk about|tell you) .{0,40}\b(?:later|in a (?:moment|minute))"
    r"|\b(?:hold on|one moment|let me (?:check|look)|(?:can't|cannot) (?:tell|say|discuss))\b"
    r"|\b(?:see|check|visit|on) our website\b"
)


def act(utterance: Parsed, is_on_step: Callable[[Parsed], bool] = lambda _: True) -> Act:
    """An utterance tells if something of substance, and on the step, is left without the clauses that ask or defer."""
    clauses = _clauses(utterance.text)
    kinds = {kind for _, kind in clauses}
    if kinds <= {"tells"}:
        return "tells"
    text = " ".join(clause for clause, kind in clauses if kind == "tells")
    rest = utterance._replace(text=text, tokens=[token for token in utterance.tokens if token.surface in text])
    words = sum(token.pos in CONTENT or token.pos == "number" for token in rest.tokens)
    if words >= (1 if text.endswith("です。") else WORDS_TOLD) and is_on_step(rest):  # 「無料です。」 is a whole answer
        return "tells"
    return "asks" if "asks" in kinds else "defers"


class Wording:
    """What a step's examples show of other ways to take it than telling."""

    def __init__(self, examples: Sequence[str]) -> None:
        self._gists = {question: _gist(question) for text in examples for question in _questions(text)}
        defers = sum(any(kind == "defers" for _, kind in _clauses(text)) for text in examples)
        self.defers = 2 * defers > len(examples)
        """Whether deferring is the step, as in putting a caller on hold."""

    def repeats(self, utterance: Parsed) -> bool:
        """Whether it puts one of the step's own questions, word for word."""
        return not self._gists.keys().isdisjoint(_questions(utterance.text))

    def rephrases(self, utterance: Parsed) -> bool:
        """Whether it puts a question much like one of those, as in an identity check."""
        if sum(token.pos != "symbol" for token in utterance.tokens) < WORDS_ASKED:
            return False
        said = map(_gist, _questions(utterance.text))
        return any(2 * len(a & b) >= ALIKE * (len(a) + len(b)) for a in said for b in self._gists.values())


def _clauses(text: str) -> list[tuple[str, Act]]:
    return [
        (clause, "defers" if _DEFERS.search(clause) else "asks" if is_question(Parsed(clause, [])) else "tells")
        for clause in _CLAUSE_END.split(plain(text))
        if clause
    ]


def _questions(text: str) -> list[str]:
    return [re.sub(r"\W+", " ", clause).strip() for clause, kind in _clauses(text) if kind == "asks"]


def _gist(question: str) -> set[str]:
    """Its letter trigrams, without the ending that all Japanese questions share."""
    letters = f" {question.rstrip(_HIRAGANA)} "
    return {letters[n : n + 3] for n in range(max(1, len(letters) - 2))}
