"""Tells a question from what only looks like one, in Japanese and English, with or without a question mark."""

import re
from collections.abc import Sequence

from dialog_topic.core.dialogue import CONTENT, Parsed
from dialog_topic.language.normalisation import plain

_SENTENCE = re.compile(r"(?:[^。.!?\n]|(?<=\d)\.(?=\d))+[。.!?]*")
_PAUSE = r"(?=$|[\W_ー])"
_ASKS = re.compile(
    rf"(?:です|ます|ません|でした|ました|しょう|だろう|ない|[るたの])か(?:ね|い)?[あぁえぇ]?{_PAUSE}(?<!るか(?=、))"
    rf"|(?:っけ|いかが|(?:ある|いる|できる|する|いい)の|[てで](?:くれ|もらえ|いただけ)(?:る|ない)){_PAUSE}(?!、)"
    # 「あるかな」 asks, but 「しようかな」 and 「多いかな」 only muse.
    rf"|(?:るの?|たの?|どう|大丈夫|くれない|もらえない)(?:かな[あぁ]?|かしら){_PAUSE}(?!、)"
    rf"|(?:って|何か|なんか)ある{_PAUSE}(?!、)|[てで]も?(?:いい|良い)(?:かな|かしら)|(?:何|いくら|いつ|どこ|どれ)(?:かな|かしら)"
    r"|(?:です|ます|ません|でしょう)か(?![らもとど])"  # speech recognisers leave no pause between sentences
    r"|(?:(?:教|おし)えて(?!(?:くれて|くださり|下さり|くださって|もらって|いただ[きい]て?、?あり|頂[きい]て?、?あり))|お教え|お聞かせ|知りたい|しりたい|伺いたい|聞きたい)"
    r"|(?:いくら|いつ|どこ|どれ|どちら|何時|なんで|どう)(?:でしょう|なの|だろう)?\W*$"
    r"|(?:どんな|どの[くぐ]らい|どこに|何が)[^、もで]{0,12}(?:ます|ましょう)\W*$"
    r"|(?:^|, )(?:(?:and|but|so|also|then|well|ok|okay|oh|um|uh|yes|yeah|no|hi|hello|hey|thanks|sorry)\W+){0,5}"
    r"(?:(?:what(?! an? )|when(?! (?:i|we|you) )|where|who|whose|why|how(?! (?:nice|lovely|wonderful|kind)\b))\b"
    r"|which(?! (?:is|was|means)\b)\b"
    r"|(?:am|is|are|was|were|do|does|did|has|have|can|could|will|would|shall|should|may)(?:n?'t)?"
    r" (?:i|you|we|they|he|she|it|there|that|this|these|those|the|my|your|our|any\w*)\b"
    r"|(?:is|are|does) (?!not\b)\w+ \w)"
    r"|\b(?:tell me|(?:like|want|need) to know|(?:am|i'm|was) wondering|(?:can|could|would) you|how (?:are|about|do))\b"
)
# A whole sentence that has the form of a question, and only shows that the speaker is listening.
_REACTS = re.compile(
    r"(?:(?:あ+|え+|へえ?|ああ|はい|おお?|ふうん|なるほど|うん)[ーっぇぁ]*|\W)*+"
    r"(?:そう|そっ|さよう|左様|本当に?|ほんとう?に?|ホント|まじ|マジ|なるほど)?(?:なん|なの|だったん)?"
    r"(?:です|でした|でございます|でしょう)?か?[ねよ]*[ーあぁ]*\W*"
    r"|(?:(?:oh|ah|wow|ok|okay|well)\W*)*(?:really|seriously|right|huh|yeah|is that (?:so|right)|you know|no way"
    r"|(?:is|was|are|do|did|does)(?:n't)? (?:it|you|they|he|she))?\W*"
)
_RHETORICAL = re.compile(r"(?:じゃない|ではない)ですか(?!\?)|ですか[ーあぁ]*!")
_OPEN = re.compile(r"何|なに|なぜ|いつ|いく[らつ]|いかが|ど[こちれのうんな]|誰|だれ|\b(?:wh[aeioy]\w*|how)\b")
# An echo hands a phrase back with no verb of its own: 「五百円ですか」, "Five dollars?"
_BARE = re.compile(r"(?:です|でした|でございます)(?:か|ね|よね)[ーあぁ]*\W*$|[^\W\u3041-\u309f]\?+$")
_INVERTED = re.compile(r"\b(?:is|are|do|does|did|can|could|will|would|shall|should|may) ")


def is_question(utterance: Parsed, previous: Parsed | None = None) -> bool:
    """Whether an utterance asks for something to be told. `previous` is the one before, which it may merely echo."""
    text = plain(utterance.text)
    sentences = (sentence.strip() for sentence in _SENTENCE.findall(text))
    asked = [s for s in sentences if ("?" in s or _ASKS.search(_RHETORICAL.sub("", s))) and not _REACTS.fullmatch(s)]
    return any(not (previous and _echoes(sentence, utterance, previous)) for sentence in asked)


def is_users_question(dialogue: Sequence[Parsed], index: int) -> bool:
    """Whether a dialogue's utterance is a question, from anyone who is not known to be the agent."""
    return dialogue[index].role != "agent" and is_question(dialogue[index], dialogue[index - 1] if index else None)


def _echoes(sentence: str, utterance: Parsed, previous: Parsed) -> bool:
    if utterance.speaker is not None and utterance.speaker == previous.speaker:
        return False
    if not _BARE.search(sentence) or _OPEN.search(sentence) or _INVERTED.search(sentence):
        return False
    words = {t.lemma for t in utterance.tokens if (t.pos in CONTENT or t.pos == "number") and t.surface in sentence}
    return bool(words) and words <= {token.lemma for token in previous.tokens}
