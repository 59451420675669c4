"""What a table's columns, or a record's keys, are called."""

import re
from collections.abc import Iterable
from functools import lru_cache

from dialog_topic.language.names import fold

# Each field's names, the likeliest first, without case, spaces or punctuation.
NAMES = {
    "text": "text utterance utterances message content transcript transcription sentence body speech "
    "utterancetext messagetext messagebody messagecontent 発話 発話内容 発話文 発話テキスト 発言 発言内容 内容 "
    "テキスト 本文 メッセージ メッセージ内容 会話内容 通話内容 対話内容 文字起こし 書き起こし 認識結果 セリフ 台詞",
    "speaker": "speaker speakername speakerlabel speakerid 話者 発話者 発言者 話者名 発話者名 発言者名 話し手 話者id "
    "スピーカー sender sendername 送信者 送信者名 from author who participant name 名前 氏名",
    "role": "role speakerrole participantrole speakertype sendertype 送信者タイプ 役割 ロール 話者区分 話者種別 立場",
    "topic": "label ラベル 正解ラベル 正解 topic topiclabel topicname topicid 話題 トピック 話題ラベル 話題名 "
    "category カテゴリ カテゴリー 分類",
    "dialogue": "dialogue dialog dialogueid dialogid conversationid conversation convid callid call contactid chatid "
    "sessionid session threadid ticketid 通話id 対話id 会話id セッションid チャットid コールid 応対id 問い合わせid "
    "通話番号 対話番号 会話番号 通話no 対話no 会話no",
    "id": "id file filename ファイル ファイル名",
    "source": "source",
    "index": "index turn turnid turnindex turnno turnnumber utteranceindex seq sequence 発話番号 発話no 発話順 "
    "ターン 順番 連番",
    "time": "time timestamp datetime start starttime createdat sentat 時刻 日時 時間 タイムスタンプ 送信時刻 送信日時 "
    "発話時刻 発話日時 開始 開始時刻 開始時間",
    "date": "date 日付 送信日",
    "prediction": "live final offscript offscriptscore",
}
_MEANINGS = {name: (field, rank) for field, names in NAMES.items() for rank, name in enumerate(names.split())}
LONGEST_HEADER = 60

Columns = dict[str, list[int]]
"""The positions of the columns that could be each field, the likeliest first."""


def recognise(header: Iterable[str], text_column: str | None = None) -> Columns:
    """
    >>> recognise(["通話ID", "Topic", " Speaker ", "発話（原文）", "label"])
    {'speaker': [2], 'topic': [4, 1], 'text': [3], 'dialogue': [0]}
    """
    names = list(header)
    meanings = {n: meaning for n, name in enumerate(names) if (meaning := _meaning(name[:LONGEST_HEADER]))}
    if text_column and (picked := [n for n, name in enumerate(names) if fold(name) == fold(text_column)]):
        meanings = {n: meaning for n, meaning in meanings.items() if meaning[0] != "text"} | {picked[0]: ("text", 0)}
    columns: Columns = {}
    for n in sorted(meanings, key=lambda n: meanings[n][1]):
        columns.setdefault(meanings[n][0], []).append(n)
    if "prediction" in columns and "topic" in columns:  # in replay's output only `label` is the user's word
        columns["topic"] = [n for n in columns["topic"] if meanings[n][1] == 0]
    return {field: found for field, found in columns.items() if found}


@lru_cache(maxsize=4096)
def _meaning(name: str) -> tuple[str, int] | None:
    return _MEANINGS.get(re.sub(r"(?<=.)\(.*\)|[\W_]", "", fold(name)))
