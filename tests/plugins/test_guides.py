"""The code in the guides is code that runs."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_plugin_guide_quotes_the_real_plugins():
    files = [*ROOT.glob("plugins/sudachi/*/*.py"), *ROOT.glob("tests/plugins/third_party/*.py")]
    sources = [file.read_text("utf-8") for file in files]
    passages = [passage for example in examples("plugins.md") for passage in example.split("\n\n\n")]
    assert passages
    assert [passage for passage in passages if not any(passage in source for source in sources)] == []
