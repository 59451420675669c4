"""Who is speaking: the `name:` that opens a line, and the roles that exports record."""

import re
from collections import Counter
from collections.abc import Container, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from dialog_topic.builtin.readers.times import STAMP
from dialog_topic.language.names import Roles, fold

usual_role = Roles({})

NAME_WORDS = 5  # more lets in "Dr. Mary Ann Lee (Support)", and also the start of a sentence
SHARE_OF_ONE, SHARE_OF_SEVERAL = 1 / 2, 1 / 3  # of a file's lines; less allows more wrapping, and more false names
FIELD_NAMES = (  # they head a document or a remark, and never speak
    "title subject date attendees participants transcript meeting note "
    "タイトル 件名 題名 日時 日付 場所 参加者 出席者 通話記録 議事録 メモ 備考"
)

_OPENING = re.compile(
    rf"""(?: 【(?P<boxed>[^】]{{1,40}})】[:：]?
           | (?P<above>[^:：\t]{{1,40}}?)[ ]{{2,8}}(?P<then>{STAMP})$            # as Otter and Teams head a turn
           | (?P<bold>\*\*)? (?P<name>[^:：\t。、！？!?「」"]{{1,50}}?) (?(bold)(?:\*\*)?)
             (?:[ ]?[\[(（](?P<time>{STAMP})[\])）])?
             (?:\t[:：]? | [:：](?!//|\\|(?<=\d.)\d\d(?!\d)))   # not the colon of https:// or 10:30
             (?(bold)(?:\*\*)?)
         )""",
    re.VERBOSE,
)
_FIGURE = re.compile(r"[約¥￥$€£]?\d")


class Said(NamedTuple):
    """A line taken apart."""

    speaker: str | None
    text: str
    time: str | None = None


def take_apart(line: str) -> Said:
    """A line, if what opens it could be a name.

    >>> take_apart("お客様：はい").speaker, take_apart("明日の10:30に伺います").speaker
    ('お客様', None)
    """
    if (found := _OPENING.match(line)) and (name := _name(found["name"] or found["boxed"] or found["above"])):
        return Said(name, line[found.end() :].strip(), found["time"] or found["then"])
    return Said(None, line)


def with_speakers(lines: Sequence[str]) -> list[Said]:
    """The lines of a file, taken apart if the file as a whole has speakers."""
    parts = [take_apart(line) for line in lines]
    counts = Counter(part.speaker for part in parts if part.speaker)
    sure = {name for name, count in counts.items() if count > 1 or is_usual(name)}
    openings = []  # the lines that could open an utterance: not empty ones, nor the words under a lone name
    for n, (line, part) in enumerate(zip(lines, parts)):
        if n and parts[n - 1].speaker and not parts[n - 1].text and part.speaker not in sure:
            parts[n] = Said(None, line)
        elif line:
            openings.append(part.speaker)
    if not _has_speakers(openings, sure):
        return [Said(None, line) for line in lines]
    if len(sure) < 2:
        return parts
    return [part if is_speech(part, sure) else Said(None, line) for part, line in zip(parts, lines)]


def _has_speakers(openings: Sequence[str | None], sure: Set[str]) -> bool:
    """Every line but a title opens with a name, or both roles speak, or `sure` names open a good share of the lines."""
    throughout = all(openings[1:]) and sum(map(bool, openings)) > 1
    both_roles = len(set(map(usual_role, sure)) - {None}) > 1
    share = sum(name in sure for name in openings) / max(len(openings), 1)
    return throughout or both_roles or share >= (SHARE_OF_SEVERAL if len(sure) > 1 else SHARE_OF_ONE)


def is_speech(said: Said, known: Container[str]) -> bool:
    """Whether a line is someone speaking. An unheard-of name before a figure is a caption, as in 料金：3000円."""
    name = said.speaker
    return name is not None and (name in known or is_usual(name) or not _FIGURE.match(said.text))


@lru_cache(maxsize=4096)
def speaker_in_role(role: str, name: str = "") -> str | None:
    """A speaker whose role will be recognised.

    >>> speaker_in_role("Account", "佐藤"), speaker_in_role("CUSTOMER"), speaker_in_role("judge", "Kim")
    ('agent (佐藤)', 'user', 'Kim')
    """
    side = "agent" if fold(role) in ("account", "model", "gpt", "supervisor") else usual_role(role)
    if not side:
        return name or role or None
    named = f"{side} ({name})"
    return named if name and fold(name) not in (side, fold(role), "unknown") and usual_role(named) else side


@lru_cache(maxsize=4096)
def _name(opening: str) -> str | None:
    name = opening.strip()
    if name[:1] + name[-1:] in ("[]", "<>"):
        name = name[1:-1].strip()
    fits = len(name.split()) <= NAME_WORDS and any(map(str.isalnum, name)) and fold(name) not in FIELD_NAMES.split()
    return name if fits else None


@lru_cache(maxsize=4096)
def is_usual(name: str) -> bool:
    """A name that is a speaker's even if it occurs once: A, Speaker 2, or a role."""
    return bool(re.fullmatch(r"[a-z](さん)?|(speaker|spk|発?話者)[ _]?\w{1,2}", fold(name)) or usual_role(name))
