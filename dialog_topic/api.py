"""The public API: every name that `import dialog_topic` offers."""

from dialog_topic.adherence.auditing import audit
from dialog_topic.adherence.call import Call
from dialog_topic.adherence.result import Audit
from dialog_topic.core.corpus import Corpus
from dialog_topic.core.dialogue import Dialogue, Parsed, Token, Utterance
from dialog_topic.core.errors import (
    DialogTopicError,
    ModelError,
    PluginError,
    ScenarioError,
    SnapshotError,
    TranscriptError,
)
from dialog_topic.core.events import Event, Revised, SegmentClosed, StepTooEarly, TopicChanged, Turn, WentOffScript
from dialog_topic.core.evidence import Evidence, Trial
from dialog_topic.core.hmm import Hmm
from dialog_topic.core.protocols import Step
from dialog_topic.core.reader import TranscriptFile
from dialog_topic.core.scenario import Scenario, Topic
from dialog_topic.discovery.drafting import discover
from dialog_topic.discovery.result import Discovery
from dialog_topic.discovery.segments import segment
from dialog_topic.evaluation.measures import Evaluation
from dialog_topic.evaluation.scoring import cross_validate, evaluate
from dialog_topic.plugin.hookspecs import Component, hookimpl
from dialog_topic.tracking.model import Model, load
from dialog_topic.tracking.parallel import map_dialogues
from dialog_topic.tracking.reading import read, stream
from dialog_topic.tracking.replay import Replay, replay
from dialog_topic.tracking.tracker import Tracker
from dialog_topic.tracking.training import train

__all__ = [
    "Audit",
    "Call",
    "Component",
    "Corpus",
    "DialogTopicError",
    "Dialogue",
    "Discovery",
    "Evaluation",
    "Event",
    "Evidence",
    "Hmm",
    "Model",
    "ModelError",
    "Parsed",
    "PluginError",
    "Replay",
    "Revised",
    "Scenario",
    "ScenarioError",
    "SegmentClosed",
    "SnapshotError",
    "Step",
    "StepTooEarly",
    "Token",
    "Topic",
    "TopicChanged",
    "Tracker",
    "TranscriptError",
    "TranscriptFile",
    "Trial",
    "Turn",
    "Utterance",
    "WentOffScript",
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
    "train",
]
