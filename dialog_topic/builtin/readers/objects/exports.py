"""The JSON exports that are known, as data: where the list of utterances is, and which keys hold what.

A path such as `results.*.alternatives.0.words` goes through every item at `*`, and `a|b` is the first of two that is
there. Keys that an export does not describe are read by the names that a table's columns have.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal


@dataclass(frozen=True, eq=False)
class Export:
    name: str
    items: str = ""
    """The path to the list. Without one, the export is known by its `item_marks`, wherever its list is."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """The path to each role's value in an item. Speech also has a `channel`, and words an `end`."""
    marks: tuple[str, ...] = ()
    """Paths that the document has."""
    item_marks: tuple[str, ...] = ()
    """Paths that one of the items has."""
    id: str = ""
    unit: float = 1
    """The seconds in one unit of its times."""
    speech: Literal["phrases", "words", None] = None
    """What a recogniser's items are. They are put in order of time, and words are joined into utterances."""
    look_up: tuple[str, str] | None = None
    """The path to another list, whose objects complete the items with which they share the value of this key."""
    skip: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each kind of item that is not speech, paths and the patterns of their values, any of which shows it.

    The kind "" is not worth telling the user of.
    """
    restart: tuple[str, str] | None = None
    """The key and value of an item after which a new dialogue starts."""
    escaped: bool = False
    """Whether the text has HTML's escapes."""
    unless: str = ""
    """A path that the document does not have."""


UNSPOKEN = "system or tool message"
_MACHINERY = "(?i)system|developer|tool|function"
_RASA = Export(
    "Rasa",
    keys={"text": "text", "role": "event", "time": "timestamp", "dialogue": "sender_id"},
    item_marks=("event", "sender_id"),
    skip={
        "": {"event": "(?!(user|bot)$).*"},
        "payload": {"text": r"/\w[^\s{]*+(\{.*)?|EXTERNAL: .*", "metadata.is_external": "True"},
    },
    restart=("event", "session_started"),
)

OWN = Export("", "utterances", {"text": "text", "speaker": "speaker", "label": "topic", "time": "time"})
RECORDS = Export("")

# Known by their items.
MESSAGES = [
    _RASA,
    Export(
        "Slack",
        keys={"text": "text", "speaker": "user_profile.real_name|username|user|bot_id", "time": "ts"},
        item_marks=("ts", "text", "user|bot_id"),
        skip={"notice": {"subtype": "(?!bot_message|me_message|file_share|thread_broadcast).+"}},
        escaped=True,
    ),
    Export(
        "LangChain",
        keys={
            "text": "data.content|kwargs.content|content",
            "role": "data.role|role|kwargs.type|type",
            "speaker": "data.name|kwargs.name|name",
        },
        item_marks=("type", "data.content|kwargs.content|additional_kwargs"),
        skip={UNSPOKEN: {"data.role|role|kwargs.type|type": _MACHINERY}},
    ),
    Export(
        "ShareGPT",
        keys={"text": "value", "role": "from"},
        item_marks=("from", "value"),
        skip={UNSPOKEN: {"from": f"{_MACHINERY}|function_call|observation"}},
    ),
    Export(
        "chat messages",
        keys={"text": "content|parts", "role": "role|type"},
        item_marks=("role", "content|parts|tool_calls"),
        skip={UNSPOKEN: {"role": _MACHINERY, "type": r"\w+_(call|output|request|response|tools)|reasoning"}},
    ),
]

_TRANSCRIBE = {"speaker": "speaker_label", "channel": "channel_label", "time": "start_time", "end": "end_time"}
_TRANSCRIBED_WORD = _TRANSCRIBE | {"text": "alternatives.0.content"}
_VOICE = {"speaker": "speaker", "channel": "channel", "time": "start", "end": "end"}
_ASSEMBLY = Export(
    "AssemblyAI",
    "utterances",
    _VOICE | {"text": "text"},
    marks=("audio_url|audio_duration|status", "text|audio_url|audio_duration"),
    item_marks=("start",),
    unit=1e-3,
    speech="phrases",
)
_GOOGLE_WORD = {"text": "word", "channel": "channelTag", "time": "startTime|startOffset", "end": "endTime|endOffset"}
_AMIVOICE = Export(
    "AmiVoice",
    "results",
    {"text": "text", "speaker": "tokens.0.label", "time": "starttime"},
    item_marks=("starttime", "tokens|written"),
    unit=1e-3,
    speech="phrases",
)
_AMIVOICE_WORDS = replace(
    _AMIVOICE,
    items="results.*.tokens",
    keys={"text": "written", "speaker": "label", "time": "starttime", "end": "endtime"},
    speech="words",
)

# Known by where their list is. Of those with one name, the first that shows the most changes of speaker is read.
DOCUMENTS = [
    _ASSEMBLY,
    replace(_ASSEMBLY, items="words", speech="words"),
    OWN,
    Export(
        "Amazon",  # Connect chats, Contact Lens and Transcribe Call Analytics
        "Transcript",
        {
            "text": "Content",
            "role": "ParticipantRole|ParticipantId",
            "speaker": "DisplayName",
            "time": "AbsoluteTime|BeginOffsetMillis",
        },
        item_marks=("Content",),
        id="ContactId|CustomerMetadata.ContactId",
        unit=1e-3,
        look_up=("Participants", "ParticipantId"),
        skip={"notice": {"ContentType": "(?!text/).+", "Type": "EVENT|ATTACHMENT"}},
    ),
    replace(_RASA, items="events", item_marks=("event",), id="sender_id"),
    Export("Amazon Transcribe", "results.audio_segments", _TRANSCRIBE | {"text": "transcript"}, speech="phrases"),
    Export(
        "Amazon Transcribe",
        "results.items",
        _TRANSCRIBED_WORD,
        item_marks=("alternatives",),
        speech="words",
        look_up=("results.speaker_labels.segments.*.items", "start_time"),
    ),
    Export("Amazon Transcribe", "results.channel_labels.channels.*.items", _TRANSCRIBED_WORD, speech="words"),
    Export("Deepgram", "results.utterances", _VOICE | {"text": "transcript|text"}, speech="phrases"),
    Export(
        "Deepgram", "results.channels.*.alternatives.0.words", _VOICE | {"text": "punctuated_word|word"}, speech="words"
    ),
    Export(
        "Deepgram",
        "results.channels.*.alternatives.0.paragraphs.paragraphs.*.sentences",
        _VOICE | {"text": "text"},
        speech="phrases",
    ),
    Export(
        "Google Speech-to-Text",
        "results.*.alternatives.0",
        {"text": "transcript", "channel": "channelTag", "time": "words.0.startTime|words.0.startOffset"},
        item_marks=("transcript|words",),
        speech="phrases",
    ),
    Export(
        "Google Speech-to-Text",
        "results.*.alternatives.0.words",
        _GOOGLE_WORD | {"speaker": "speakerLabel"},
        speech="words",
        skip={"": {"speakerLabel": ""}},
    ),
    Export(
        "Google Speech-to-Text",
        "results.*.alternatives.0.words",
        _GOOGLE_WORD | {"speaker": "speakerTag"},
        speech="words",
        skip={"": {"speakerTag": "0?"}},  # the last result has every word again, with its speaker
    ),
    Export(
        "Azure Speech",
        "recognizedPhrases",
        _VOICE | {"text": "nBest.0.display|nBest.0.lexical", "time": "offsetInTicks|offset"},
        unit=1e-7,
        speech="phrases",
    ),
    Export(
        "Azure Speech",
        "phrases",
        _VOICE | {"text": "text", "time": "offsetMilliseconds|offset"},
        item_marks=("offsetMilliseconds|offset",),
        unit=1e-3,
        speech="phrases",
    ),
    _AMIVOICE,
    _AMIVOICE_WORDS,
    replace(_AMIVOICE, items="segments.*.results"),
    replace(_AMIVOICE_WORDS, items="segments.*.results.*.tokens"),
    Export("Whisper", "segments", {"text": "text", "time": "start"}, item_marks=("text", "start")),
    Export("Whisper", "chunks", {"text": "text", "time": "timestamp.0"}, item_marks=("text", "timestamp.0")),
    Export(
        "whisper.cpp", "transcription", {"text": "text", "time": "offsets.from"}, item_marks=("offsets",), unit=1e-3
    ),
    Export(
        "timed words",
        "words",
        _VOICE | {"text": "word|text", "speaker": "speaker|speaker_id"},
        marks=("text",),
        item_marks=("start", "end"),
        unless="speaker|start|role",  # which show one utterance with its words
        speech="words",
    ),
]
