"""`trends` for a person to read. What is new comes last, where the eye lands."""

import shutil
from collections.abc import Sequence

from dialog_topic.cli.terminal import BOLD, DIM, YELLOW, count, paint, print_table, width
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.trending.periods import Unit
from dialog_topic.trending.result import Period, Subject

ARROWS = {"rise": "▲", "fall": "▼"}
COLUMN = 12  # a date, and the space before it
FEWEST_SHOWN = 4  # periods, however narrow the terminal


def show(scenario: Scenario, periods: Sequence[Period], by: Unit) -> None:
    total = count(sum(period.dialogues for period in periods), "dialogue")
    print(paint(f"{total} in {count(len(periods), by)} from {periods[0].period}", BOLD), end="\n\n")
    _show_volumes(scenario, periods, by)
    if len(periods) > 1:
        _show_changes(scenario, periods, by)
        _show_subjects(periods, by)


def _show_volumes(scenario: Scenario, periods: Sequence[Period], by: Unit) -> None:
    """The latest periods, as many as fit."""
    titles = {topic: scenario.title(topic) for topic in scenario.topics}
    room = shutil.get_terminal_size((120, 0)).columns - max(map(width, ["off script (utterances)", *titles.values()]))
    shown = periods[-max(FEWEST_SHOWN, room // COLUMN) :]
    rows = [
        ["dialogues", *(f"{period.dialogues:,}" for period in shown)],
        *([title, *(f"{period.topics[topic]:,}" for period in shown)] for topic, title in titles.items()),
        ["off script (utterances)", *(f"{period.off_script:.1%}" if period.utterances else "-" for period in shown)],
    ]
    print_table([by, *(str(period.period) for period in shown)], rows)
    if hidden := len(periods) - len(shown):
        print(paint(f"… and {count(hidden, f'earlier {by}')}; --html or --format csv has them all", DIM))


def _show_changes(scenario: Scenario, periods: Sequence[Period], by: Unit) -> None:
    rows = [
        (
            period.period,
            f"{ARROWS[change.direction]} {'off script' if change.topic is None else scenario.title(change.topic)}",
            f"{change.before:.1%}",
            f"{change.share:.1%}",
        )
        for period in periods
        for change in period.changes
    ]
    print()
    if rows:
        print(paint("Rises and falls, as shares of dialogues", BOLD))
        print_table([by, "topic", "before", "now"], rows)
    else:
        print("No rise or fall exceeds chance.")


def _show_subjects(periods: Sequence[Period], by: Unit) -> None:
    subjects = [subject for period in periods for subject in period.emerging]
    print(f"\n{paint('Emerging subjects', BOLD) if subjects else 'No subject emerged.'}")
    for subject in subjects:
        print(subject.since, paint(", ".join(subject.keywords), YELLOW), paint(f"({_size(subject, periods, by)})", DIM))
        for example in subject.examples:
            print(f"  {paint(example)}")
    if subjects:
        print(paint("To track one, add it to the scenario as a topic, with these examples.", DIM))


def _size(subject: Subject, periods: Sequence[Period], by: Unit) -> str:
    size = count(subject.dialogues, "dialogue")
    if subject.since == periods[-1].period:
        return size
    return f"{size}; {len(subject.places_in(periods[-1])):,} in the latest {by}"
