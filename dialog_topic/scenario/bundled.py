"""The scenarios that ship with the package."""

from pathlib import Path

from dialog_topic.core.errors import ScenarioError, suggest
from dialog_topic.files import StrPath

SCENARIO_FILE = "scenario.yaml"


def bundled() -> dict[str, Path]:
    """Their folders by name: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parents[1]
    root = package / "scenarios" if (package / "scenarios").is_dir() else package.parent / "scenarios"
    return {file.parent.name: file.parent for file in sorted(root.glob(f"*/{SCENARIO_FILE}"))}


def find_scenario(name: StrPath) -> Path:
    """The scenario file meant by a path, a folder or a bundled name. The user's own files come first."""
    path = Path(name)
    file = path / SCENARIO_FILE if path.is_dir() else path
    if file.exists():
        return file
    if folder := bundled().get(str(name)):
        return folder / SCENARIO_FILE
    raise ScenarioError(f"{file}: no such scenario file; for a bundled scenario, {suggest(str(name), bundled())}")
