"""The public API: every name that `import dialog_topic` offers."""

from dialog_topic.adherence.auditing import audit
from dialog_topic.adherence.call import Call
from dialog_topic.adherence.result import Audit
from dialog_topic.core.dialogue import Act, Clause, Dialogue, Floats, Manner, Parsed, Pos, Role, Token, Utterance
from dialog_topic.core.errors import (
    ConflictError,
    DialogTopicError,
    ModelError,
    PluginError,
    ScenarioError,
    SnapshotError,
    TranscriptError,
)
from dialog_topic.core.events import (
    Event,
    ForbiddenClaim,
    Listener,
    Revised,
    SegmentClosed,
    StepTooEarly,
    TopicChanged,
    Turn,
    WentOffScript,
)
from dialog_topic.core.evidence import Evidence, Memory, State, Step, Trial
from dialog_topic.core.limits import UTTERANCE_CHARACTERS
from dialog_topic.discovery.drafting import discover
from dialog_topic.discovery.result import Discovery
from dialog_topic.discovery.segments import segment
from dialog_topic.evaluation.measures import Evaluation
from dialog_topic.evaluation.scoring import cross_validate, evaluate
from dialog_topic.files.transcript_file import NotATranscript, TranscriptFile
from dialog_topic.parallel import map_dialogues
from dialog_topic.plugin.hookspecs import Component, hookimpl
from dialog_topic.plugin.protocols import (
    ActSegmenter,
    BatchClassifier,
    BatchSegmenter,
    Classifier,
    Encoder,
    Explainer,
    Extractor,
    LiveReader,
    Reader,
    Segmenter,
    Splitter,
    Tokenizer,
    Writer,
)
from dialog_topic.scenario.corpus import Corpus, Labelled
from dialog_topic.scenario.scenario import Scenario, Topic
from dialog_topic.sequence.hmm import Hmm
from dialog_topic.tracking.model import Model, load
from dialog_topic.tracking.replay import Replay, replay
from dialog_topic.tracking.tracker import Tracker
from dialog_topic.training.suggest import suggest
from dialog_topic.training.train import train
from dialog_topic.transcripts.reading import read, stream
from dialog_topic.trending.result import Change, Period, Subject
from dialog_topic.trending.timeline import trends

__all__ = [
    "UTTERANCE_CHARACTERS",
    "Act",
    "ActSegmenter",
    "Audit",
    "BatchClassifier",
    "BatchSegmenter",
    "Call",
    "Change",
    "Classifier",
    "Clause",
    "Component",
    "ConflictError",
    "Corpus",
    "DialogTopicError",
    "Dialogue",
    "Discovery",
    "Encoder",
    "Evaluation",
    "Event",
    "Evidence",
    "Explainer",
    "Extractor",
    "Floats",
    "ForbiddenClaim",
    "Hmm",
    "Labelled",
    "Listener",
    "LiveReader",
    "Manner",
    "Memory",
    "Model",
    "ModelError",
    "NotATranscript",
    "Parsed",
    "Period",
    "PluginError",
    "Pos",
    "Reader",
    "Replay",
    "Revised",
    "Role",
    "Scenario",
    "ScenarioError",
    "SegmentClosed",
    "Segmenter",
    "SnapshotError",
    "Splitter",
    "State",
    "Step",
    "StepTooEarly",
    "Subject",
    "Token",
    "Tokenizer",
    "Topic",
    "TopicChanged",
    "Tracker",
    "TranscriptError",
    "TranscriptFile",
    "Trial",
    "Turn",
    "Utterance",
    "WentOffScript",
    "Writer",
    "audit",
    "cross_validate",
    "discover",
    "evaluate",
    "hookimpl",
    "load",
    "map_dialogues",
    "read",
    "replay",
    "segment",
    "stream",
    "suggest",
    "train",
    "trends",
]
