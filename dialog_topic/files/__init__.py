"""Bytes to text, and files that are written whole or not at all."""

import os

StrPath = str | os.PathLike[str]
