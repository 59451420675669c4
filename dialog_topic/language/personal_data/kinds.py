"""The kinds of personal data that an utterance speaks of, and so that it or its answer is likely to hold."""

import re

from dialog_topic.language.personal_data.spans import Kind

_CUES: dict[Kind, re.Pattern[str]] = {
    "number": re.compile(
        r"番号|ばんごう|暗証|暗唱|パスワード|パスコード|コード|ナンバー|[下末][34三四]|桁|ケタ|末尾|カード|数字|入力|ロック|口座|電話|携帯|連絡先"
        r"|(?<![a-z])(?:pin|(?:pass)?code|password|numbers?(?! of)|digits?|last (?:four|4)|end(?:s|ing)(?: in| with)?"
        r"|cv[vc]2?|ssn|social|zip|acc(?:oun)?t|card|id"
        r"|phone|cell|mobile|extension|typ(?:e|ed|ing)|enter(?:ed|ing)?)(?![a-z])"
    ),
    "birth": re.compile(
        r"生年月日|せいねんがっぴ|誕生日|生まれ|生れ|うまれ|日生|\b(?:birth\w{0,4}|born|b-?day|d\.?o\.?b)\b"
    ),
    "name": re.compile(
        r"(?<![店館設画ル]の)(?<![店館設画ル]のお)名前|なまえ|宛名|氏名|名字|苗字|旧姓|名義|フルネーム|フリガナ|ふりがな"
        r"|(?:どちら|どなた)(?:様|さま)|[者客]様?名[はを]|本人様?確認"
        r"|\b(?:(?:sur|first|last)?name|maiden|verify (?:you|who)|spell\w{0,3}"
        r"|who(?:m| am i| is|'s)\b.{0,20}(?:speak|talk|call|this))"
    ),
    "address": re.compile(
        r"住所|お住まい|届け先|送り先|送付先|配送先|(?<!mail )\baddress\b|\bliv(?:e|ing) (?:at|on)\b"
    ),
}


def kinds_in(lower: str) -> frozenset[Kind]:
    """
    >>> sorted(kinds_in("お名前と生年月日をお願いします"))
    ['birth', 'name']
    """
    return frozenset(kind for kind, cue in _CUES.items() if cue.search(lower))
