"""Discover, track and audit the topics of Japanese and English dialogues."""

# The names are those of api.py. Each loads on first use, so that a bot imports no more than it needs, and the command
# can take Ctrl-C before NumPy is imported.

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dialog_topic.api import *  # noqa: F403
else:

    @cache
    def _modules() -> dict[str, str]:
        """Where each name comes from, by reading api.py and not running it."""
        import ast
        from pkgutil import get_data

        imports = (line for line in ast.parse(get_data(__name__, "api.py")).body if isinstance(line, ast.ImportFrom))
        return {alias.name: line.module for line in imports for alias in line.names}

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return list(_modules())
        if name not in _modules():
            raise AttributeError(f"module 'dialog_topic' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_modules()[name]), name))

    def __dir__() -> list[str]:
        return [*{*globals(), *_modules()}]
