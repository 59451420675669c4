"""The bodies of requests and answers, as the OpenAPI document shows them."""

from typing import Annotated, Any

from fastapi import Path
from pydantic import BaseModel, Field, StrictInt
from pydantic_core import to_json

from dialog_topic.core import events, limits

# U+FFFD is what remains of bytes that were not UTF-8; taking it would give different ids one session.
SESSION_ID = f"[^\\x00-\\x1f\ufffd]{{1,{limits.SESSION_ID_CHARACTERS}}}"

SessionId = Annotated[str, Path(pattern=f"^{SESSION_ID}$", description="Your own name for the conversation.")]
Events = Annotated[list[dict[str, Any]], Field(description="Each has a `kind`, such as `topic_changed`.")]
Outstanding = Annotated[list[str], Field(description="The required steps not yet covered.")]


class Utterance(BaseModel, extra="forbid"):
    text: str = Field(examples=["料金はいくらですか"])
    speaker: str | None = Field(None, description="`agent`, `user`, or a name from the scenario.", examples=["user"])
    topic: str | None = Field(None, description="Its topic, if you know it, as of a bot's own reply.", examples=[None])
    id: str | StrictInt | None = Field(
        None, description="One of the session's last few ids is answered again, and not counted.", examples=[None]
    )
    index: StrictInt | None = Field(
        None, ge=0, description="The place that you expect it to have, from 0. Any other is refused.", examples=[None]
    )


class Turn(BaseModel):
    index: int = Field(description="The utterance's place in the session, from 0.")
    topic: str | None = Field(description="The live answer; null before any evidence.")
    confidence: float = Field(description="The probability that `topic` is right.")
    changed: bool
    off_script: bool
    off_script_score: float
    next: list[str] = Field(description="The likeliest topics to follow, best first.")
    outstanding: Outstanding
    events: Events
    alternatives: list[tuple[str, float]] = Field(description="Up to three topics with probabilities, best first.")
    heard: list[str] = Field(description="The topics that the utterance's own words speak for, in the order said.")
    why: list[str] = Field(description="With `?explain=true`, the words that weighed most.")


def turn_json(turn: events.Turn) -> bytes:
    """A `Turn` body, without the cost of making one."""
    return to_json(turn.to_dict())


class Session(BaseModel):
    id: str
    turns: int = Field(description="How many utterances it has taken.")
    topic: str | None = Field(description="The latest live answer.")
    outstanding: Outstanding
    finished: bool


class Ending(Session):
    events: Events


class Health(BaseModel):
    status: str = "ok"
    model: str = Field(description="The model's fingerprint.")


class Problem(BaseModel):
    detail: str = Field(description="What is wrong, and the remedy.")
