"""A support bot that answers each subject that it hears, asks when it is unsure, and keeps to the script."""

import sys

import dialog_topic as dt

LINES = {
    "greeting": "Hello, thank you for calling the support desk. How can I help you today?",
    "verification": "I need to verify your identity. Can I have your full name and date of birth?",
    "problem": "Sorry about the trouble. When did it start, and does it affect all your devices?",
    "troubleshooting": "Please unplug the router, wait thirty seconds and restart it.",
    "escalation": "I'll book a technician to come out.",
    "billing": "Let me look at your latest bill. I'll refund anything charged in error.",
    "account": "I can change your plan or contract from next month.",
    "wrap-up": "Your reference number is QF 204. Is there anything else I can help with?",
    "closing": "Thanks for your time, goodbye.",
}
ON_REQUEST = {"problem", "escalation", "billing", "account"}  # the bot never brings these up itself
SURE = 0.6  # below this confidence, it asks what was meant
POSSIBLE = 0.1  # and offers the topics that are this probable


def reply(turn: dt.Turn, scenario: dt.Scenario, raised: list[str], done: set[str]) -> list[str]:
    """The steps to take: all that the customer is waiting for, or else a likely next one."""
    likely = [topic for topic in turn.next if topic not in ON_REQUEST and topic not in done]
    steps = [topic for topic in dict.fromkeys(raised) if topic not in done] or likely[:1] or ["closing"]
    # Some steps must wait for others, and the goodbye for them all.
    needs = {step: turn.outstanding if step == "closing" else scenario.topics[step].requires for step in steps}
    first = {step: [need for need in needs[step] if need in turn.outstanding and need not in done] for step in steps}
    return [step for step in steps if not first[step]] or first[steps[0]][:1]


def doubt(turn: dt.Turn, scenario: dt.Scenario) -> str | None:
    """What to ask, if it is not plain what the customer wants."""
    if turn.topic in (None, "greeting") or turn.off_script:
        return "I can help with your connection, your bill or your account."
    choices = [
        scenario.title(topic) for topic, chance in turn.alternatives if topic in ON_REQUEST and chance > POSSIBLE
    ]
    if turn.confidence < SURE and len(turn.heard) == 1 and len(choices) > 1:
        return f"Did you mean {' or '.join(choices).lower()}?"
    return None


def chat(model: dt.Model) -> None:
    tracker, raised, done = model.tracker(), list[str](), set[str]()

    def say(step: str) -> None:
        print(f"bot: {LINES[step]}", flush=True)
        tracker.feed(LINES[step], speaker="agent", topic=step)  # the bot knows its own topic
        done.add(step)

    say("greeting")
    while "closing" not in done and (text := sys.stdin.readline()):
        turn = tracker.feed(text, speaker="user")
        if question := doubt(turn, model.scenario):
            print(f"bot: {question}", flush=True)
        else:
            raised += turn.heard if len(turn.heard) > 1 else filter(None, [turn.topic])
            for step in reply(turn, model.scenario, raised, done):
                say(step)


if __name__ == "__main__":
    chat(dt.train(dt.Scenario.load("support-desk")))
