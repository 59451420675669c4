"""Tables and JSON that lie among transcripts and are none. In doubt, a file is a transcript that cannot be read."""

import re
from collections.abc import Iterable

from dialog_topic.language.names import usual_role

OWN_OUTPUT = ({"dialogue", "score", "missed"}, {"period", "dialogues", "off_script"}, {"live", "final", "ece"})
LONGEST_ROLE = 20

# Four words, the end of a sentence, or hiragana, which names of things seldom have.
_SPEECH = re.compile(r"[^\W\d] \S{1,30} \S{1,30} [^\W\d]|[^\W\d] \w{1,30}[.?!]$|[。？！]|[ぁ-ゖ]{2}")


def is_own_output(names: Iterable[str]) -> bool:
    """Whether these are the columns or keys of an audit, of trends or of an evaluation."""
    present = set(names)
    return any(marks <= present for marks in OWN_OUTPUT)


def may_be_speech(values: Iterable[str]) -> bool:
    """Whether any of them is a sentence, or they name both sides of a call."""
    roles = set()
    for value in values:
        roles.add(usual_role(value) if len(value) <= LONGEST_ROLE else None)
        if _SPEECH.search(value) or {"agent", "user"} <= roles:
            return True
    return False
