import io
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

import dialog_topic as dt

CHATBOT = str(Path(__file__).parents[2] / "examples" / "chatbot.py")


@pytest.fixture(scope="module")
def model():
    return dt.train(dt.Scenario.load("support-desk"))


@pytest.fixture
def steps(model, monkeypatch, capsys):
    """The steps that the bot takes after its greeting, given what the customer types."""

    def talk(*lines):
        bot = runpy.run_path(CHATBOT)
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        bot["chat"](model)
        names = {f"bot: {line}": step for step, line in bot["LINES"].items()}
        return [names.get(line, line) for line in capsys.readouterr().out.splitlines()[1:]]

    return talk


def test_it_runs_as_a_script(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("I've been charged twice, can I get a refund?\n"))
    runpy.run_path(CHATBOT, run_name="__main__")
    assert "latest bill" in capsys.readouterr().out


def test_it_answers_the_topic_and_then_leads_on_to_a_likely_one(steps, model):
    first, second = steps("My internet keeps dropping", "It started on Monday, on all my devices")
    assert (first, second) == ("problem", model.loop.next["problem"][0])


def test_it_verifies_the_customer_before_changing_the_account(steps):
    said = ["I want to cancel my contract", "Robin Ashby, my date of birth is the ninth of May"]
    assert steps(*said) == ["verification", "account"]


def test_it_does_not_bring_up_what_the_customer_did_not_ask_for(steps):
    said = ["I want to cancel my contract", "Robin Ashby, my date of birth is the ninth of May", "Okay", "Okay"]
    assert steps(*said)[2:] == ["wrap-up", "closing"]


def test_it_says_goodbye_only_when_no_step_is_outstanding(steps):
    assert steps(*["Thanks for your help, goodbye"] * 5) == ["verification", "wrap-up", "closing"]


def test_it_answers_two_subjects_at_once(steps):
    assert steps("My internet keeps dropping. Also, I was charged twice on my bill.") == ["problem", "billing"]


@pytest.fixture
def answer(monkeypatch):
    """Makes the tracker give a certain answer."""
    feed = dt.Tracker.feed

    def always(**fields):
        def patched(*arguments, **options):
            turn = feed(*arguments, **options)
            return SimpleNamespace(**{name: getattr(turn, name) for name in ("topic", "off_script")} | fields)

        monkeypatch.setattr(dt.Tracker, "feed", patched)

    return always


def test_it_asks_which_was_meant_when_two_topics_are_close(steps, answer):
    answer(confidence=0.45, heard=("billing",), alternatives=(("billing", 0.45), ("account", 0.4), ("problem", 0.02)))
    assert steps("I want a refund") == ["bot: Did you mean billing or account changes?"]


@pytest.mark.parametrize("text", ["Hello", "Can I order a pepperoni pizza?"])
def test_it_says_what_it_can_do_until_it_is_asked_for_that(steps, text):
    offer, *rest = steps(text, "I was charged twice, can I get a refund?")
    assert (offer[:20], rest) == ("bot: I can help with", ["billing"])
