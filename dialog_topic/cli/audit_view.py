"""`audit` for a person to read."""

from wcwidth import wrap

from dialog_topic.adherence.call import DOUBTS, Call
from dialog_topic.adherence.result import Audit
from dialog_topic.cli.terminal import BOLD, DIM, GREEN, RED, YELLOW, harmless, pad, paint, print_table, width
from dialog_topic.scenario.scenario import Scenario

CALLS_SHOWN = 5
MOVES_SHOWN = 5
NAMES_SHOWN = 5
ROLES = {"agent": "agent =", "user": "customer =", "unknown": "no role ="}
QUOTE_COLUMNS = 60
COLOURS = {"covered": GREEN, "uncertain": YELLOW, "missed": RED, "absent": DIM}


def show(audit: Audit) -> None:
    """The corpus at a glance if there are several calls, and then the worst of them with their evidence."""
    many = len(audit.calls) > 1
    if many:
        _show_corpus(audit)
        print(paint("Worst calls first", BOLD), end="\n\n")
    for call in audit.worst[:CALLS_SHOWN]:
        _show_call(audit, call, in_full=len(audit.calls) <= CALLS_SHOWN)
    if rest := audit.worst[CALLS_SHOWN:]:
        print(paint(f"… and {len(rest):,} more; --html or --format csv has every call", DIM))
    roles = [f"{ROLES[role]} {_some(names)}" for role, names in audit.speakers.items() if names]
    if roles:
        print(paint(f"Speakers: {'; '.join(roles)}", DIM))
    for message in audit.notes:
        print(paint(message, YELLOW))


def _show_corpus(audit: Audit) -> None:
    scenario, calls = audit.scenario, audit.calls
    print(paint(f"{len(calls):,} calls: mean {_figures(audit, audit.score, audit.fit)}", BOLD))
    faults = {
        "missed a required step": sum(bool(call.missed) for call in calls),
        "made a forbidden claim": sum(bool(call.forbidden) for call in calls),
        "need checking": sum(call.needs_checking for call in calls),
        "took a step too early": sum(bool(call.too_early) for call in calls),
        "left the chart": sum(bool(call.uncharted) for call in calls),
        "went off script": sum(bool(call.off_script) for call in calls),
    }
    print(", ".join(f"{count:,} {fault}" for fault, count in faults.items() if count) or "no findings", end="\n\n")

    rows = [
        (
            scenario.title(topic),
            "yes" if scenario.topics[topic].required else "",
            f"{step.coverage:.0%}",
            step.uncertain,
            step.missed if scenario.topics[topic].required else "-",
            "-" if step.length is None else f"{step.length:.1f}",
            "-" if step.position is None else f"{step.position:.0%}",
            audit.endings[topic],
        )
        for topic, step in audit.steps.items()
        if not scenario.topics[topic].forbidden
    ]
    print_table(["step", "required", "covered", "uncertain", "missed", "length", "position", "ended here"], rows)
    print()
    if audit.uncharted:
        moves = [(_arrow(scenario, *move), count) for move, count in audit.uncharted.most_common(MOVES_SHOWN)]
        print_table(["moves not on the chart", "times"], moves)
        print()
    if audit.operators:
        operators = [(name, len(own.calls), own.score, _most_missed(own)) for name, own in audit.operators.items()]
        print_table(["operator", "calls", _measure(audit), "most missed"], operators)
        print()


def _show_call(audit: Audit, call: Call, in_full: bool) -> None:
    """Its steps and faults. Unless `in_full`, the steps that are in order are left out."""
    scenario, dialogue = audit.scenario, call.dialogue
    where = ", ".join(filter(None, [dialogue.source, call.operator]))
    print(paint(f"{dialogue.id}: {_figures(audit, call.score, call.fit)}", BOLD), paint(f"({where})", DIM))
    columns = max(width(scenario.title(topic)) for topic in call.steps)
    for topic, (status, index, doubt) in call.steps.items():
        if scenario.topics[topic].forbidden:
            continue
        if in_full or status in ("uncertain", "missed") or (status == "absent" and not audit.required):
            evidence = "" if index is None else _quote(call, index) + (f"  ({DOUBTS[doubt]})" if doubt else "")
            if topic in call.overruled:
                evidence += f"  (a supervisor's verdict) {call.overruled[topic].note}"
            line = f"{pad(scenario.title(topic), columns)}  {evidence}".rstrip()
            print(f"  {paint(f'{status:<10}', COLOURS[status])} {paint(line)}")
    for topic, words, _ in call.unmentioned:
        _show_fault("not said", f"{scenario.title(topic)}: {' / '.join(words)}", RED)
    for claim in call.forbidden:
        _show_fault("forbidden", f"{scenario.title(claim.topic)}  {_quote(call, claim.index)}", RED)
    for kind, events, colour in [("too early", call.too_early, RED), ("too early?", call.maybe_early, YELLOW)]:
        for early in events:
            missing = ", ".join(map(scenario.title, early.missing))
            _show_fault(kind, f"{scenario.title(early.topic)} began at #{early.index}, before {missing}", colour)
    for move in call.uncharted:
        _show_fault("off chart", f"{_arrow(scenario, move.source, move.target)} at #{move.utterance}", YELLOW)
    for start, end in call.off_script:
        _show_fault("off script", f"{end - start} utterances from {_quote(call, start)}", YELLOW)
    print()


def _show_fault(kind: str, what: str, colour: str) -> None:
    print(f"  {paint(f'{kind:<10}', colour)} {paint(what)}")


def _quote(call: Call, index: int) -> str:
    said = call.dialogue.utterances[index]
    text = harmless(f"{said.speaker}: {said.text}" if said.speaker else said.text)
    lines = wrap(text[: 2 * QUOTE_COLUMNS], QUOTE_COLUMNS) or [""]
    return f"#{index} {lines[0]}{'…' if lines[1:] else ''}"


def _some(names: list[str]) -> str:
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {len(names) - NAMES_SHOWN:,} more" if names[NAMES_SHOWN:] else "")


def _measure(audit: Audit) -> str:
    return "score" if audit.required else "coverage"


def _figures(audit: Audit, score: float, fit: float | None) -> str:
    return f"{_measure(audit)} {score:.2f}" + ("" if fit is None else f", fit {fit:.2f}")


def _arrow(scenario: Scenario, source: str, target: str) -> str:
    return f"{scenario.title(source)} → {scenario.title(target)}"


def _most_missed(audit: Audit) -> str:
    return ", ".join(f"{audit.scenario.title(topic)} ({count})" for topic, count in audit.most_missed)
