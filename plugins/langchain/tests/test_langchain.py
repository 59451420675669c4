import asyncio
import json
import re
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest
from dialog_topic_langchain.middleware import TopicMiddleware
from dialog_topic_langchain.node import TopicNode, TopicState
from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware, dynamic_prompt
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage, SystemMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph

import dialog_topic as dt
from dialog_topic.plugin.conformance import check

TOPICS = {
    "price": dt.Topic(examples=("What is the price?", "The price is ninety dollars")),
    "parking": dt.Topic(examples=("Is there parking?", "Parking is underground")),
    "breakfast": dt.Topic(examples=("When is breakfast?", "Breakfast starts at seven")),
}
QUESTIONS = ["What is the price?", "Also, is there parking?", "Okay", "And when is breakfast?"]
REPLY = "Let me see"


class ScriptedChat(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


def chat(*replies):
    return ScriptedChat(messages=cycle(replies or [REPLY]))


def thread(name="a"):
    return {"configurable": {"thread_id": name}}


def graph(node, saver=None):
    builder = StateGraph(TopicState).add_node("topic", node).add_edge(START, "topic")
    return builder.compile(checkpointer=saver or InMemorySaver())


def fed(model, *said, id="a", listeners=()):
    """The oracle: a tracker that is fed directly."""
    tracker = model.tracker(id=id, listeners=listeners)
    for text, speaker in said:
        tracker.feed(text, speaker)
    return tracker.snapshot()


def exchanges(questions):
    return [said for question in questions for said in ((question, "user"), (REPLY, "agent"))]


@pytest.fixture(scope="module")
def model():
    return dt.train(dt.Scenario(TOPICS))


def test_the_plugin_is_found_without_importing_langchain():
    check("adapter", "langchain")
    code = "import sys, dialog_topic.plugin.registry as r; r.registry(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"langchain", "langchain_core", "langgraph"} & set(modules)


@pytest.mark.parametrize("asynchronous", [False, True])
def test_an_agent_rebuilt_every_turn_tracks_as_one_tracker_would(model, asynchronous):
    saver, heard, expected = InMemorySaver(), [], []
    for question in QUESTIONS:
        agent = create_agent(chat(), middleware=[TopicMiddleware(model, listeners=[heard.append])], checkpointer=saver)
        request = {"messages": [question]}, thread()
        state = asyncio.run(agent.ainvoke(*request)) if asynchronous else agent.invoke(*request)
    assert state["topic"] == "breakfast"
    assert state["topic_snapshot"] == fed(model, *exchanges(QUESTIONS), listeners=[expected.append])
    assert heard == expected != []
    assert dt.Turn.from_dict(json.loads(json.dumps(state["topic_turn"]))).index == 7


def test_the_prompt_sees_the_topic_of_the_question_being_answered(model):
    seen = []

    @dynamic_prompt
    def steer(request):
        seen.append(request.state["topic"])
        return f"The topic is {request.state['topic']}."

    agent = create_agent(chat(), middleware=[TopicMiddleware(model), steer], checkpointer=InMemorySaver())
    for question in QUESTIONS:
        agent.invoke({"messages": [question]}, thread())
    assert seen == ["price", "parking", "parking", "breakfast"]


def test_tool_calls_neither_count_nor_make_the_question_count_twice(model):
    def look_up() -> str:
        """Look it up."""
        return "Breakfast starts at seven"

    call = AIMessage("", tool_calls=[{"name": "look_up", "args": {}, "id": "1"}])
    agent = create_agent(chat(call, REPLY), [look_up], middleware=[TopicMiddleware(model)])
    state = agent.invoke({"messages": [SystemMessage("Parking is underground"), QUESTIONS[0]]})
    assert len(state["messages"]) == 5
    assert state["topic_snapshot"] == fed(model, *exchanges(QUESTIONS[:1]), id=None)


@pytest.mark.parametrize("order", [1, -1])
def test_summarising_the_history_changes_nothing(model, order):
    summariser = SummarizationMiddleware(chat("Parking, parking"), trigger=("messages", 3), keep=("messages", 1))
    agent = create_agent(chat(), middleware=[TopicMiddleware(model), summariser][::order], checkpointer=InMemorySaver())
    for question in QUESTIONS:
        state = agent.invoke({"messages": [question]}, thread())
    assert "Parking, parking" in state["messages"][0].text
    assert state["topic_snapshot"] == fed(model, *exchanges(QUESTIONS))


def test_a_graph_routes_by_topic_and_keeps_threads_apart(model):
    builder = StateGraph(TopicState).add_node("topic", TopicNode(model)).add_edge(START, "topic")
    for name in TOPICS:
        builder.add_node(name, lambda state, name=name: {"messages": [AIMessage(f"The {name} desk")]})
    app = builder.add_conditional_edges("topic", lambda state: state["topic"]).compile(checkpointer=InMemorySaver())
    said = [("a", "What is the price?"), ("b", "Is there parking?"), ("a", "Okay"), ("b", "Okay")]
    replies = [app.invoke({"messages": [text]}, thread(name))["messages"][-1].text for name, text in said]
    assert replies == ["The price desk", "The parking desk"] * 2


def test_deleting_the_latest_message_does_not_feed_the_rest_again(model):
    app = graph(TopicNode(model))
    last = app.invoke({"messages": QUESTIONS[:3]}, thread())["messages"][-1]
    state = app.invoke({"messages": [RemoveMessage(last.id), QUESTIONS[3]]}, thread())
    assert state["topic_snapshot"] == fed(model, *[(question, "user") for question in QUESTIONS])


def test_going_back_to_a_checkpoint_takes_the_topic_back(model):
    app = graph(TopicNode(model))
    app.invoke({"messages": [QUESTIONS[0]]}, thread())
    earlier = app.get_state(thread()).config
    assert app.invoke({"messages": [QUESTIONS[1]]}, thread())["topic"] == "parking"
    assert app.invoke({"messages": ["Okay"]}, earlier)["topic"] == "price"


def test_pictures_are_passed_over_and_a_huge_message_does_not_block_the_thread(model):
    picture = {"type": "image", "base64": "AAAA", "mime_type": "image/png"}
    app = graph(TopicNode(model))
    state = app.invoke({"messages": [HumanMessage([picture])]}, thread())
    assert (state["topic"], state["topic_turn"]) == (None, None)
    huge = HumanMessage([picture, {"type": "text", "text": "parking " * 20_000}])
    assert app.invoke({"messages": [huge]}, thread())["topic"] == "parking"


def test_a_thread_moves_to_a_retrained_model_only_on_request(model):
    saver, retrained = InMemorySaver(), dt.train(dt.Scenario(dict(reversed(TOPICS.items()))))
    graph(TopicNode(model), saver).invoke({"messages": [QUESTIONS[0]]}, thread())
    with pytest.raises(dt.SnapshotError, match="migrate=True"):
        graph(TopicNode(retrained), saver).invoke({"messages": ["Okay"]}, thread())
    assert graph(TopicNode(retrained, migrate=True), saver).invoke(None, thread())["topic"] == "price"


def test_the_guides_examples_run():
    guide = (Path(__file__).parents[3] / "docs" / "bots.md").read_text("utf-8")
    names, topics = {"llm": chat()}, []
    for example in re.findall(r"```python\n(from dialog_topic_langchain.*?)```", guide, re.DOTALL):
        exec(example, names)
        topics.append(names.pop("state")["topic"])
    assert topics == ["billing", "billing"]


def test_a_reply_may_name_its_own_topic_and_the_turn_says_what_was_heard(model, caplog):
    app = graph(TopicNode(model))
    turn = app.invoke({"messages": ["What is the price?"]}, thread())["topic_turn"]
    assert (list(turn["heard"]), turn["alternatives"][0][0]) == (["price"], "price")
    for topic in ("parking", "gone"):
        state = app.invoke({"messages": [AIMessage("Okay", response_metadata={"topic": topic})]}, thread())
        assert state["topic"] == "parking"
    assert "'gone'" in caplog.text
