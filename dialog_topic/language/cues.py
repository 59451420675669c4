"""Words that steer a conversation whatever it is about, in Japanese and English."""

import re
from collections.abc import Sequence

from dialog_topic.core.dialogue import Token

_ACKNOWLEDGEMENT = re.compile(
    "(?:はい|はあ|ええと?|えー++っ?と?|えっと|うー*ん|ふー*ん|へ[えぇー]++|ほ[うお]|あ(?:あ(?!の)|[ぁー])*+|あの[うー]?|その[うー]|まあ|お[おー]"
    "|いいえ|いえ|いや|なるほど|成程|確かに|たしかに|そう(?:なん|なの)?|そっか|本当|ほんと|もちろん|大丈夫|結構|了解|承知|いい|良い"
    "|わかり|分かり|かしこまり|(?:いた|致)?し?ました|お願い(?:いた|致)?します|です|でした|でしょう|だ|か|ね|よ|な|ー"
    "|uh|huh|um++|er++m?|m++hm++|mm++|hm++|oh|ah|yes|yeah|yep|yup|no|nope|ok(?:ay)?|(?:al+)?right|sure|isee|gotit|really|well"
    "|exactly|ofcourse|please|fine|good|great|understood|that's|sounds|correct){1,8}"
)
# Each language has a pattern of its own, since a search is quick only where every choice starts with a plain letter.
_SHIFT_JA = re.compile(
    "それから|それと|ところで|次に|つぎに|続いて|続きまして|最後に|さて|ちなみに|ついでに|もう[一1ひ]と?つ|もう[一1]点|別件|"
    "話は?変わ|そういえば|あと(?<![^、。 ]..)|また(?<![^、。 ]..)|他に(?<![^、。 ]..)|ほかに(?<![^、。 ]...)"
)
_SHIFT_EN = re.compile(
    r"\b(?:also|by the way|btw|anyway|one more|another (?:thing|question)|next|finally|lastly|moving on|as well|"
    r"speaking of|in addition|now,? (?:i|can|could|let)|before (?:i|we|you) )"
)
_QUESTION_JA = re.compile(
    "か(?:(?<=ですか|ますか|したか)|(?<=ませんか)|(?<=でしょうか))(?<!そうですか)(?![らも])|教えて"
)
_QUESTION_EN = re.compile(
    r"\b(?:what|where|which|when|how|(?:can|could|would|do|did|have|are|will|may|shall|should) (?:you|i|we)|"
    r"(?:is|are|does) (?:there|it|that|this))\b"
)


def is_backchannel(tokens: Sequence[Token]) -> bool:
    """Whether an utterance only acknowledges, hesitates or gives a bare yes or no."""
    if len(tokens) > 14:
        return False
    said = "".join([token.surface for token in tokens if token.pos != "symbol"])
    return len(said) <= 24 and _ACKNOWLEDGEMENT.fullmatch(said) is not None


def announces_shift(text: str) -> bool:
    """Whether an utterance has a phrase that people use to change the subject.

    >>> announces_shift("それから、駐車場はありますか"), announces_shift("Also, is there parking?")
    (True, True)
    """
    return bool(_SHIFT_JA.search(text) or (" " in text and _SHIFT_EN.search(text.lower())))


def asks(text: str) -> bool:
    """Whether an utterance has the form of a question, judged without its punctuation, which speech lacks.

    >>> asks("ご予算はいくらですか"), asks("sure what time suits you"), asks("高いですから")
    (True, True, False)
    """
    return bool(_QUESTION_JA.search(text) or (" " in text and _QUESTION_EN.search(text.lower())))
