"""What a table's columns, or a record's keys, are called."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from dialog_topic.language.names import fold


def _each(starts: str, ends: str) -> str:
    return "".join(f" {start}{end} " for start in starts.split() for end in ends.split())


_CALL = "dialogue dialog conversation conv call chat session thread interaction engagement recording ticket case "
_CALL += (
    "通話 対話 会話 セッション チャット コール 応対 録音 スレッド 問い合わせ 問合せ お問い合わせ 受付 案件 チケット"
)
_EVENT = f"message utterance turn contact start begin sent send created 送信 受信 発話 発言 開始 作成 着信 {_CALL}"
_WHO = "speaker sender author participant from"
_AGENT = "operator agent rep representative advisor assignee staff オペレーター オペレータ op 担当者 担当 応対者 対応者"

# Each role's names, the likeliest first, without case, spaces or punctuation. Users can name the first eight roles.
NAMES = {
    "text": "text utterance utterances message content transcript transcription sentence body speech 発話 発話内容 "
    "発話文 発話テキスト 発言 発言内容 内容 テキスト 本文 メッセージ メッセージ内容 会話内容 通話内容 対話内容 "
    f"文字起こし 書き起こし 認識結果 セリフ 台詞 "
    f"{_each('utterance message msg content text', 'text body content')} msg displaytext",
    "speaker": "speaker speakername speakerlabel speakerid 話者 発話者 発言者 話者名 発話者名 発言者名 話し手 話者id "
    "スピーカー sender sendername 送信者 送信者名 from author who participant name 名前 氏名 "
    f"{_each(_WHO, 'name displayname')} displayname {_each(_WHO, 'id')}",
    "role": f"role {_each(f'{_WHO} message', 'role')} {_each(_WHO, 'type')} 送信者タイプ 役割 ロール "
    "話者区分 話者種別 立場",
    "label": "label ラベル 正解ラベル 正解 topic topiclabel topicname topicid 話題 トピック 話題ラベル 話題名 "
    "category カテゴリ カテゴリー 分類",
    "dialogue": f"dialogue dialog {_each(_CALL, 'id uuid guid sid key ref reference no num number 番号')} "
    "conversation call session contactid roomid",
    "position": "index position turn turnid turnindex turnno turnnumber utteranceindex seq sequence 発話番号 発話no "
    "発話順 ターン 順番 連番",
    "time": "time timestamp datetime start starttime createdat sentat 時刻 日時 時間 タイムスタンプ 開始 開始時間 "
    f"{_each(_EVENT, 'time timestamp datetime 時刻 日時')} startedat created offset ts "
    f"{_each('start starttime offset beginoffset time timestamp', 'ms millis milliseconds sec seconds')}",
    "operator": f"{_each(_AGENT, 'name 名 氏名')} {_AGENT} {_each(_AGENT, 'id')}",
    "date": f"date 日付 年月日 {_each(_EVENT, 'date 日')}",
    "id": "id file filename ファイル ファイル名",  # a dialogue's or a row's, as its values show
    "source": "source",
    "prediction": "live final offscript offscriptscore",
}
LONGEST_HEADER = 60

_MEANINGS = {
    name: (role, rank) for role, names in NAMES.items() for rank, name in reversed(list(enumerate(names.split())))
}

Places = Mapping[str, list[int]]
"""For each role, the places of the columns that could play it, the likeliest first."""


def recognise(header: Sequence[str], named: Mapping[str, str]) -> Places:
    """`named` are the user's choices, in which an empty name means that no column plays the role.

    >>> recognise(["Ticket No.", "Topic", "Party", "発話（原文）", "label"], {"speaker": "party"})
    {'label': [4, 1], 'text': [3], 'dialogue': [0], 'speaker': [2]}
    """
    return _recognised(tuple(header), tuple(named.items()))


@lru_cache(maxsize=64)
def _recognised(header: tuple[str, ...], choices: tuple[tuple[str, str], ...]) -> Places:
    """JSON Lines asks again for every line."""
    named = dict(choices)
    picked = picked_by_name(header, named)
    meanings = {
        n: meaning
        for n, name in enumerate(header)
        if (meaning := _meaning(name[:LONGEST_HEADER])) and n not in picked.values()
    }
    places: dict[str, list[int]] = {}
    for n in sorted(meanings, key=lambda n: meanings[n][1]):
        places.setdefault(meanings[n][0], []).append(n)
    if "prediction" in places and "label" in places:  # in replay's output only `label` is the user's word
        places["label"] = [n for n in places["label"] if meanings[n][1] == 0]
    places |= {role: [n] for role, n in picked.items()}
    unwanted = [role for role, name in named.items() if not name]
    unwanted += ["date"] * ("time" in unwanted) + ["id"] * ("dialogue" in unwanted)
    return {role: found for role, found in places.items() if found and role not in unwanted}


def picked_by_name(header: Sequence[str], named: Mapping[str, str]) -> dict[str, int]:
    """The place of each column that the user has named, if it is there."""
    names = list(map(fold, header)) if named else []
    wanted = {role: fold(name) for role, name in named.items() if name}
    if "text" in wanted and wanted["text"] not in names:  # it may begin with the key of its list
        wanted["text"] = wanted["text"].partition(".")[2] or wanted["text"]
    return {role: names.index(name) for role, name in wanted.items() if name in names}


@lru_cache(maxsize=4096)
def _meaning(name: str) -> tuple[str, int] | None:
    return _MEANINGS.get(re.sub(r"(?<=.)\(.*\)|[\W_]", "", fold(name).replace("#", "no")))
