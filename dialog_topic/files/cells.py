"""Text that a spreadsheet would run as a formula or turn into a number, kept as text by a leading apostrophe."""

import re

_DATE_WORD = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}|[ap]m|令和|平成|昭和|[rhs](?=\d+[./])"
_AT_RISK = re.compile(
    rf"""'*+(?:
        [-=+@＝＋－＠−\s]                                   # a formula, or a space that could hide one
      | (?:true|false|\#[a-z/0]+[!?]?)\s*\Z
      | (?!(?-i:[1-9][0-9]{{0,10}}|0)\Z)                    # a short whole number comes back as it was
        (?=\D*+\d) (?:{_DATE_WORD}|[-+\d\s.,:/%()$¥€£\\e．，：／％（）－￥年月日時分秒])++\Z
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def protect(text: str) -> str:
    """
    >>> [protect(text) for text in ["=1+1", "-はい", "007", "1-2", "3月4日", "7", "はい", "'tis"]]
    ["'=1+1", "'-はい", "'007", "'1-2", "'3月4日", '7', 'はい', "'tis"]
    """
    return f"'{text}" if _AT_RISK.match(text) else text


def restore(cell: str) -> str:
    """The inverse of `protect`."""
    return cell[1:] if cell.startswith("'") and _AT_RISK.match(cell) else cell
