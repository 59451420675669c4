"""What an edit would take away that others may depend on, for a person to read before it is made."""

from collections.abc import Iterator

from dialog_topic.review.edits import Edit, Retire, Set, Unchart
from dialog_topic.scenario.scenario import Scenario


def cautions(before: Scenario, after: Scenario, edit: Edit, labels: int) -> Iterator[str]:
    """`labels` counts the labels and verdicts that name the edited topic."""
    if before == after:
        return
    if isinstance(edit, Unchart):
        yield "No move between topics will be reported as not on the chart."
    if isinstance(edit, Set):
        title = before.title(edit.topic)
        if edit.required and before.topics[edit.topic].forbidden:
            yield f'"{title}" will no longer be forbidden.'
        if edit.forbidden and before.topics[edit.topic].required:
            yield f'"{title}" will no longer be required.'
        for name, topic in before.topics.items():
            if edit.forbidden and edit.topic in topic.requires:
                yield f'"{before.title(name)}" requires "{title}", which would be forbidden.'
    if isinstance(edit, Retire):
        yield f'The id "{edit.topic}" will be gone. A bot or report that uses it must be changed.'
        if edit.op != "rename":
            yield from _lost_rules(before, after, edit)
        if labels and edit.op == "drop":
            yield f"Labels and verdicts that will no longer count: {labels}."


def _lost_rules(before: Scenario, after: Scenario, edit: Retire) -> Iterator[str]:
    gone, title = before.topics[edit.topic], before.title(edit.topic)
    heir = edit.to if edit.op == "merge" else None
    kept = after.topics[heir] if heir else None
    if gone.required and not (kept and kept.required):
        yield f'"{title}" will no longer be required.'
    if gone.forbidden and not (kept and kept.forbidden):
        yield f'"{title}" will no longer be forbidden.'
    if gone.mentions and not kept:
        yield f'What must be said on "{title}" will no longer be checked.'
    if heir and kept and kept.forbidden and not gone.forbidden:
        yield f'"{title}" will be forbidden, as "{after.title(heir)}" is.'
    if heir and kept and kept.required and not (gone.required and before.topics[heir].required):
        yield f'Either "{title}" or "{after.title(heir)}" will cover the required step.'
    for name, topic in before.topics.items():
        now = after.topics.get(name, kept)
        for other in topic.requires:
            if now and (heir if other == edit.topic else other) not in now.requires:
                yield f'"{before.title(name)}" will no longer require "{before.title(other)}".'
