"""Bytes to text."""

import codecs
import re


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with plain line ends. Raises ValueError, with the remedy, if it is not text."""
    return recognise(data, encoding)[0]


def recognise(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the usual name of the encoding that it was in.

    `encoding` is for files that are not UTF-8: one command reads the user's old logs beside replay's own output.
    """
    from charset_normalizer import from_bytes

    if encoding:
        try:
            named = codec(encoding)
            text = data.decode(name := "utf_8" if _is_utf8(data) else named)
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"cannot be read as {encoding} ({error}); name another --encoding") from None
    elif reading := from_bytes(data, cp_isolation=_candidates(data), preemptive_behaviour=False).best():
        text, name = str(reading), reading.encoding
    else:
        raise ValueError("is not text in UTF-8, UTF-16, CP932 or EUC-JP; save it as UTF-8, or name its --encoding")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return text, name.removesuffix("_ext").upper().replace("_", "-").replace("ISO2022", "ISO-2022")


def codec(encoding: str) -> str:
    """Python's name for an encoding. What people call Shift_JIS is CP932, which also has ① and ㈱."""
    "".encode(encoding)  # raises LookupError unless it is an encoding of text
    name = codecs.lookup(encoding).name
    return "cp932" if name == "shift_jis" else name


def _is_utf8(data: bytes) -> bool:
    """UTF-16 and ISO-2022-JP can be valid UTF-8 too, and show by their NULs and escapes."""
    escaped = (b"\x1b$B" in data or b"\x1b$@" in data) and data.isascii()
    return b"\0" not in data and not escaped and data.decode(errors="ignore").encode() == data


def _candidates(data: bytes) -> list[str]:
    """Nearly any bytes are valid UTF-16 or CP1252, so those need a line end of theirs, or accents that stand apart."""
    if _is_utf8(data):
        return ["utf_8"]
    if data.isascii() and b"\0" not in data:
        return ["iso2022_jp_ext"]
    unmarked = ["utf_16_le", "utf_16_be"] if b"\n\0" in data or b"\0\n" in data else []
    western = [] if re.search(rb"[\x80-\xff]{4}", data) else ["cp1252"]
    return ["utf_8", "utf_16", "cp932", "euc_jp", *unmarked, *western]
