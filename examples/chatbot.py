"""A support bot that steers by the topic, by what usually comes next, and by the steps still outstanding."""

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


def next_step(turn: dt.Turn, scenario: dt.Scenario, raised: list[str], done: set[str]) -> str:
    # Answer the topics that the customer raised, latest first. Then lead on to a likely one.
    likely = [topic for topic in turn.next if topic not in ON_REQUEST]
    topic = next((topic for topic in (*reversed(raised), *likely) if topic not in done), "closing")
    # Some steps must wait for others, and the goodbye for them all.
    first = turn.outstanding if topic == "closing" else scenario.topics[topic].requires
    return next((step for step in first if step in turn.outstanding and step not in done), topic)


def chat(model: dt.Model) -> None:
    tracker, raised, done = model.tracker(), list[str](), set[str]()

    def say(step: str) -> None:
        print(f"bot: {LINES[step]}", flush=True)
        tracker.feed(LINES[step], speaker="agent")  # the bot's own words are what cover a step
        done.add(step)

    say("greeting")
    while "closing" not in done and (text := sys.stdin.readline()):
        turn = tracker.feed(text, speaker="user")
        if turn.topic is None or turn.off_script:
            print("bot: I can help with your connection, your bill or your account.", flush=True)
        else:
            raised.append(turn.topic)
            say(next_step(turn, model.scenario, raised, done))


if __name__ == "__main__":
    chat(dt.train(dt.Scenario.load("support-desk")))
