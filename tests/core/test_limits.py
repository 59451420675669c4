from pathlib import Path

from dialog_topic.core import limits


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs/transcripts.md").read_text("utf-8").partition("## Limits")[2]
    for name, value in vars(limits).items():
        if name.isupper():
            size = f"{value >> 20:,} MB" if value >> 20 else f"{value >> 10} KB"
            assert f" {size if name.endswith('BYTES') else f'{value:,}'} " in manual, name
