"""What a conversation has covered so far, and what is in doubt."""

from typing import Literal, NamedTuple, get_args

Doubt = Literal[
    "other_speaker", "put_off", "faint", "only_asked", "unclear", "unknown_speaker", "unmentioned", "declined"
]
"""Why an utterance on a step does not cover it, from far to near."""
UNCERTAIN: frozenset[Doubt] = frozenset({"faint", "only_asked", "unclear", "unknown_speaker"})
"""The doubts that a person must settle. After the others, the step is simply not covered."""

_NEARNESS: tuple[Doubt, ...] = get_args(Doubt)


class Thread(NamedTuple):
    """The step that the agent spoke of last, where the customer's reply bears on it."""

    step: str
    clear: bool
    question: Literal["", "asked", "requested"] = ""
    """The question that is waiting. "No" answers one that is only asked, and turns down one that requests."""


class Covered(NamedTuple):
    """One conversation's progress through the script, by topic name."""

    covered: tuple[str, ...] = ()
    begun: tuple[str, ...] = ()
    """The steps with prerequisites that have started."""
    doubts: tuple[tuple[str, Doubt], ...] = ()
    mentions: tuple[tuple[str, int], ...] = ()
    """Those that have been said, by their number in the step's list."""
    thread: Thread | None = None

    def nearest(self, step: str) -> Doubt | None:
        """The doubt that decides a step which is not covered."""
        return max((why for name, why in self.doubts if name == step), key=_NEARNESS.index, default=None)

    def is_uncertain(self, step: str) -> bool:
        return step not in self.covered and self.nearest(step) in UNCERTAIN

    def judged(self, step: str, doubt: Doubt | None) -> Covered:
        """With a step covered, or in doubt. Only a customer who declines takes back one that was covered."""
        if doubt is None:
            return self if step in self.covered else self._replace(covered=(*self.covered, step))
        covered = tuple(name for name in self.covered if name != step or doubt != "declined")
        new = () if step in covered or (step, doubt) in self.doubts else ((step, doubt),)
        return self._replace(covered=covered, doubts=self.doubts + new)
