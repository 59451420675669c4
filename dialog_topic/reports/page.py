"""One self-contained HTML file: data, and the scripts, styles and translations that show it.

A page is made of parts. The part `flow` is `scripts/flow.js` and, if there is one, `styles/flow.css`. The scripts of a
page share one scope. They are written in English, and `translations/*.json` gives the Japanese for each text.
"""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
SHARED = ("dom", "language", "address", "page")

_PAGE = """\
<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>dialog-topic</title>
<style>{style}</style>
</head>
<body>
<noscript><p class="note" lang="ja">このページの表示には JavaScript が必要です。</p>
<p class="note" lang="en">This page needs JavaScript.</p></noscript>
{blocks}
<script type="module">{script}</script>
</body>
</html>
"""


def render_page(parts: Sequence[str], *, folders: Sequence[Path] = (FOLDER,), live: bool = False, **blocks: Any) -> str:
    """A page of the shared parts and then `parts`, which are found in `folders`.

    A script reads each of `blocks` as `block(name)`. The page's policy lets no other script run and nothing load,
    except that a `live` page may call the server that it came from.
    """
    names = [*SHARED, *parts]
    style = _read([folder / "styles" / f"{name}.css" for name in names for folder in folders])
    script = _read([folder / "scripts" / f"{name}.js" for name in names for folder in folders])
    policy = (
        f"default-src 'none'; script-src '{_digest(script)}'; style-src '{_digest(style)}'; "
        "img-src data:; base-uri 'none'; form-action 'none'" + ("; connect-src 'self'" if live else "")
    )
    elements = (_block(name, data) for name, data in {"japanese": translations(folders), **blocks}.items())
    page = _PAGE.format(policy=policy, style=style, script=script, blocks="\n".join(elements))
    return page.encode(errors="backslashreplace").decode()  # a lone surrogate becomes its JSON escape


def translations(folders: Sequence[Path]) -> dict[str, str]:
    """The Japanese for each English text."""
    files = [file for folder in folders for file in sorted(folder.glob("translations/*.json"))]
    return {text: japanese for file in files for text, japanese in json.loads(file.read_bytes()).items()}


def _read(files: Sequence[Path]) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files if file.exists())


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"


def _block(name: str, data: Any) -> str:
    """JSON that cannot end the script element around it."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":")).replace("<", r"\u003c")
    return f'<script type="application/json" id="{name}-block">{text}</script>'
