"""`dialog-topic review`: the app for fixing topics, labelling and checking verdicts."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dialog_topic.cli.inputs import add_input_options, dialogues_from
from dialog_topic.cli.options import filled
from dialog_topic.cli.serve import check_server_extra, port
from dialog_topic.cli.terminal import busy, count, note
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.discovery.drafting import discover
from dialog_topic.files.writing import check_writable
from dialog_topic.scenario.bundled import SCENARIO_FILE, bundled, find_scenario
from dialog_topic.scenario.editing import save
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.transcripts.labels import topics_named

PORT = 8765


def arguments(parser: ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("-s", "--scenario", type=filled, help=f"the one to edit; default: {SCENARIO_FILE}, or a draft")
    parser.add_argument("--port", type=port, default=PORT, metavar="N", help="default: %(default)s; 0 takes a free one")
    parser.add_argument("--unmasked", action="store_true", help="show personal data on the page")


def run(args: Namespace) -> None:
    check_server_extra()
    from dialog_topic.review.app import create_app
    from dialog_topic.review.logs import Logs
    from dialog_topic.review.retraining import Retrainer
    from dialog_topic.review.workspace import Workspace
    from dialog_topic.server.listening import listen, serve

    with listen("127.0.0.1", args.port, has_token=False) as listener:
        dialogues = list(dialogues_from(args))
        workspace = Workspace(_scenario_file(args.scenario, dialogues), args.encoding)
        check_writable(workspace.path)
        logs = Logs(dialogues, workspace.scenario, unmasked=args.unmasked)
        note(f"edits go to {workspace.path}, and labels and verdicts to {workspace.decisions_path}")
        retrainer = Retrainer(workspace, logs)
        try:
            with busy(f"preparing {count(len(dialogues), 'dialogue')}"):
                next(logs.search([]), None)
            serve(create_app(workspace, logs, retrainer), listener, "open {url} in your browser; Ctrl-C stops the app")
        finally:
            retrainer.stop()


def _scenario_file(named: str | None, dialogues: Sequence[Dialogue]) -> Path:
    """The user's own file; or else a new one in this folder, with which the same command goes on next time."""
    if named and (Path(named).exists() or named not in bundled()):
        return find_scenario(named)
    path = Path(f"{named}.yaml" if named else SCENARIO_FILE)
    if not path.exists():
        check_writable(path)
        with busy("finding topics"):
            save(scenario := Scenario.load(named) if named else _draft(dialogues), path)
        note(f"wrote {path} with {count(len(scenario.topics), 'topic')}")
    return path


def _draft(dialogues: Sequence[Dialogue]) -> Scenario:
    """Any labels in the logs are topics too. Where most utterances have one, there is nothing more to discover."""
    labels = [bool(utterance.topic) for dialogue in dialogues for utterance in dialogue.utterances]
    draft = discover(dialogues).scenario if 2 * sum(labels) <= len(labels) else Scenario()
    return replace(draft, topics=topics_named(dialogues, list(draft.topics)) | dict(draft.topics))
