"""Who is speaking: the name that opens a line, and the roles that exports record."""

import re
from collections import Counter
from collections.abc import Container, Sequence, Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from dialog_topic.builtin.readers.times.stamps import STAMP
from dialog_topic.language.names import fold, is_personal, usual_role

NAME_WORDS = 5  # more lets in "Dr. Mary Ann Lee (Support)", and also the start of a sentence
SHARE_OF_ONE, SHARE_OF_SEVERAL = 1 / 2, 1 / 3  # of a file's lines; less allows more wrapping, and more false names
SHARE_OF_RARER = 2 / 3  # of the lines, for a way of marking names that is also a way of marking noises and asides
CAST = 4  # speakers in a call, at most, where they are told by taking turns
TOP_LINES = 200  # that are looked at to tell how names are marked
TURNS = 6  # fewer lines than this may take turns by chance
FIELD_NAMES = (  # they head a document or a remark, and never speak
    "title subject date attendees participants transcript meeting note "
    "タイトル 件名 題名 日時 日付 場所 参加者 出席者 通話記録 議事録 メモ 備考"
)

_OPENING = re.compile(
    rf"""(?: 【(?P<boxed>[^】]{{1,40}})】[:：]?
           | (?P<above>\[[^\]]{{1,60}}\](?=[ ])|[^:：\t]{{1,40}}?(?=[ ][ ]))[ ]{{1,8}}(?P<then>{STAMP})$  # Zoom, Otter
           | (?P<bold>\*\*)? (?P<name>[^:：\t。、！？!?「」"]{{1,80}}?) (?(bold)(?:\*\*)?)
             (?:[ ]?[\[(（](?P<time>{STAMP})[\])）])?
             (?:\t[:：]? | [:：](?!//|\\|(?<=\d.)\d\d(?!\d)))   # not the colon of https:// or 10:30
             (?(bold)(?:\*\*)?)
         )""",
    re.VERBOSE,
)
_NAME = r"""(?P<name>[^:：\t。、！？!?「」"]{1,40}?)"""
_HEADINGS = (rf"{_NAME}[ ,|–-]{{1,3}}[\[(（]?(?P<time>{STAMP})[\])）]?$",)
_MARKED = (rf"[\[(（<＜［]{_NAME}[\])）>＞］]", rf"{_NAME}(?: ?[>＞|｜»→)）]>?| [-–—] |(?=「))")
_BARE = (r"(?P<name>[^.,:。、！？!?]{1,30})$", r"(?P<name>[^\s.,。、！？!?]{1,30})\s")
_NUMBERED = re.compile(r"(speaker|spk|発?話者)[ _]?\w{1,2}")
_FIELD = re.compile(r".+(?: name| id| number|者名|ー名|様名|番号|[^ -~]id)")  # as in `Agent Name: Kim`
_CAPTION = re.compile(r"[約¥￥$€£]?\d.*(?<![.?!。？！])$")
_AFFILIATION = re.compile(r"[|(（/@]|\s[-–]\s")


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
    marked = ":" in line or "：" in line or "\t" in line or line.startswith("【")
    if (
        marked
        and (found := _OPENING.match(line))
        and (name := _name(found["name"] or found["boxed"] or found["above"]))
    ):
        return Said(name, line[found.end() :].strip(), found["time"] or found["then"])
    return Said(None, line)


def with_speakers(lines: Sequence[str], captions: bool = True) -> list[Said]:
    """The lines of a file, taken apart if the file as a whole has speakers.

    Without `captions`, a file in which every line has a name holds no line such as 料金：3000円.
    """
    parts = [take_apart(line) for line in lines]
    sure = _sure(parts)
    openings = []  # the lines that could open an utterance: not empty ones, nor the words under a lone name
    for n, (line, part) in enumerate(zip(lines, parts)):
        if n and parts[n - 1].speaker and not parts[n - 1].text and part.speaker not in sure:
            parts[n] = Said(None, line)
        elif line:
            openings.append(part.speaker)
    if not _has_speakers(openings, sure):
        return _with_rarer_marks(lines) or [Said(None, line) for line in lines]
    if len(sure) < 2 or (not captions and all(openings)):
        return parts
    return [part if is_speech(part, sure) else Said(None, line) for part, line in zip(parts, lines)]


def _sure(parts: Sequence[Said]) -> set[str]:
    counts = Counter(part.speaker for part in parts if part.speaker)
    return {name for name, count in counts.items() if count > 1 or is_usual(name)}


def _has_speakers(openings: Sequence[str | None], sure: Set[str]) -> bool:
    """Every line but a title opens with a name, or both roles speak, or `sure` names open a good share of the lines."""
    throughout = all(openings[1:]) and sum(map(bool, openings)) > 1
    share = sum(name in sure for name in openings) / max(len(openings), 1)
    return throughout or _both_roles(sure) or share >= (SHARE_OF_SEVERAL if len(sure) > 1 else SHARE_OF_ONE)


def _both_roles(names: Set[str]) -> bool:
    return len(set(map(usual_role, names)) - {None}) > 1


def _with_rarer_marks(lines: Sequence[str]) -> list[Said] | None:
    """Speakers as in `[Kim] Hello`, `Kim - Hello`, `Kim 0:03` above the words, or a role with no mark at all."""
    top = [line for line in lines[:TOP_LINES] if line]
    for pattern in (*_HEADINGS, *_MARKED, *_BARE):
        if _marks_speakers(pattern, top):
            parts = [_split(pattern, line) for line in lines]
            names = _names(pattern, parts)
            return [part if part.speaker in names else Said(None, line) for part, line in zip(parts, lines)]
    return None


def _marks_speakers(pattern: str, lines: Sequence[str]) -> bool:
    parts = [_split(pattern, line) for line in lines]
    names = _names(pattern, parts)
    named = [part for part in parts if part.speaker in names]
    above = not any(part.text for part in named)
    if (above and pattern in _MARKED) or len(names) < 2:
        return False
    return len(named) * (2 if above else 1) >= SHARE_OF_RARER * len(lines)


def _names(pattern: str, parts: Sequence[Said]) -> set[str]:
    """With no mark, only roles count. Otherwise any that comes again does, and all do if most lines have such."""
    sure, found = _sure(parts), [part.speaker for part in parts if part.speaker]
    if pattern in _BARE:
        roles = {name for name in sure if usual_role(name) and not is_personal(name.rstrip("0123456789"))}
        return roles if _both_roles(roles) else {name for name in sure if _NUMBERED.fullmatch(fold(name))}
    throughout = pattern == _MARKED[0] and len(found) == len(parts) <= CAST
    mostly = len(sure) > 1 and 2 * sum(name in sure for name in found) > len(found)
    return set(found) if throughout or mostly else set()


def beside_stamps(lines: Sequence[str], stamped: Sequence[int]) -> list[Said] | None:
    """Speakers who stand alone on each line that has a time stamp, or on the line below or above each."""
    for shift in (0, 1, -1) if len(stamped) > 1 else ():
        places = [n + shift for n in stamped if 0 <= n + shift < len(lines)]
        parts = {n: _split(_BARE[0], lines[n]) for n in places}
        names = [part.speaker or "" for part in parts.values()]
        own_line = len(places) == len(stamped) and (not shift or not any(lines[n] for n in stamped))
        words_below = all(b - a > 1 + abs(shift) for a, b in pairwise([*places, len(lines) + (shift > 0)]))
        like_names = 2 * len(set(names)) <= len(names) or all(name.istitle() or is_usual(name) for name in names)
        if own_line and words_below and like_names and all(names) and len(set(names)) > 1:
            return [parts.get(n) or Said(None, line) for n, line in enumerate(lines)]
    return None


def unmarked_speakers(lines: Sequence[str]) -> list[str]:
    """The few words that take turns to open the lines, or to stand above them, although nothing marks them as names."""
    top = [line for line in lines[:TOP_LINES] if line]
    openings = [_split(_BARE[1], line).speaker or "" for line in top]
    headings = [[_split(_BARE[0], line).speaker or "" for line in top[start::2]] for start in (0, 1)]
    turns = (names for names in [openings, *headings] if all(names) and takes_turns(names))
    return list(dict.fromkeys(next(turns, [])))


def takes_turns(names: Sequence[str]) -> bool:
    """Whether a few names come again and again, and seldom twice in a row."""
    counts = Counter(names)
    few = len(names) >= TURNS and len(counts) <= min(CAST, len(names) // 3) and "" not in counts
    return few and sum(a != b for a, b in pairwise(names)) > SHARE_OF_RARER * len(names) * (1 + (len(counts) > 2) / 4)


def _split(pattern: str, line: str) -> Said:
    if (found := re.match(pattern, line)) and (name := _name(found["name"])):
        text = line[found.end() :].strip()
        return Said(name, text[1:-1] if text[:1] + text[-1:] == "「」" else text, found.groupdict().get("time"))
    return Said(None, line)


def is_speech(said: Said, known: Container[str]) -> bool:
    """Whether a line is someone speaking. An unheard-of name before a bare figure is a caption, as in 料金：3000円."""
    name = said.speaker
    return name is not None and (name in known or is_usual(name) or not _CAPTION.match(said.text))


@lru_cache(maxsize=4096)
def _name(opening: str) -> str | None:
    """A name may be followed by a company or a department, as in `Kim Lee | Acme | Billing`."""
    name = opening.strip()
    if name[:1] + name[-1:] in ("[]", "<>"):
        name = name[1:-1].strip()
    short = all(len(part.split()) <= NAME_WORDS and len(part) <= 50 for part in _AFFILIATION.split(name))
    is_field = fold(name) in FIELD_NAMES.split() or _FIELD.fullmatch(fold(name))
    return name if short and any(map(str.isalnum, name)) and not is_field else None


@lru_cache(maxsize=4096)
def is_usual(name: str) -> bool:
    """A name that is a speaker's even if it occurs once: A, Speaker 2, or a role."""
    return bool(re.fullmatch(rf"[a-z](さん)?|{_NUMBERED.pattern}", fold(name)) or usual_role(name))
