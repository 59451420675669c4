"""One self-contained HTML file, from a template with its styles, scripts and data."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def render_page(name: str, scripts: Sequence[str], /, **values: Any) -> str:
    """The page `name`. Its policy lets nothing load, and nothing run but the shared scripts and `scripts`."""
    style = _read("styles", ["page.css", f"{name}.css"])
    script = _read("scripts", ["dom.js", "flow.js", *scripts])
    policy = (
        f"default-src 'none'; script-src '{_digest(script)}'; style-src '{_digest(style)}'; "
        "base-uri 'none'; form-action 'none'"
    )
    page = _templates.get_template(f"{name}.html").render(
        style=Markup(style), script=Markup(script), policy=policy, json=_json, **values
    )
    return page.encode(errors="backslashreplace").decode()  # a lone surrogate becomes its JSON escape


def _read(folder: str, names: Sequence[str]) -> str:
    return "\n".join((files(__package__) / folder / name).read_text(encoding="utf-8") for name in names)


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"


def _json(data: Any) -> Markup:
    """JSON that cannot end the script element around it. Jinja's own filter would double the size of Japanese."""
    return Markup(json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":")).replace("<", r"\u003c"))
