"""What the processors emit are system frames: they do not queue behind audio, and survive interruptions."""

from dataclasses import dataclass

from pipecat.frames.frames import DataFrame, SystemFrame

from dialog_topic import Role, Turn


@dataclass
class TopicFrame(SystemFrame):
    """The tracker's answer to a whole utterance."""

    turn: Turn
    speaker: Role


@dataclass
class InterimTopicFrame(SystemFrame):
    """What the answer would be if the user stopped here. The tracker has not changed."""

    turn: Turn


@dataclass
class BotTopicFrame(DataFrame):
    """Pushed by a bot ahead of a reply whose topic it knows. It queues, and is cut off, with the speech."""

    topic: str
