"""The same tracking as middleware, for LangChain's `create_agent`."""

from collections.abc import Iterable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, AgentState
from langgraph.runtime import Runtime

from dialog_topic import Listener, Model
from dialog_topic_langchain.node import TopicKeys, TopicNode


class TopicAgentState(AgentState[Any], TopicKeys):
    """An agent's state, with the topic."""


class TopicMiddleware(AgentMiddleware[TopicAgentState, Any, Any]):
    """Brings the topic up to date before each model call, and after the reply. The options are `TopicNode`'s."""

    state_schema = TopicAgentState

    def __init__(self, model: Model, *, listeners: Iterable[Listener | str] = (), migrate: bool = False) -> None:
        super().__init__()
        self._node = TopicNode(model, listeners=listeners, migrate=migrate)

    def before_model(self, state: TopicAgentState, runtime: Runtime[Any]) -> dict[str, Any]:
        return dict(self._node(state))

    def after_agent(self, state: TopicAgentState, runtime: Runtime[Any]) -> dict[str, Any]:
        return dict(self._node(state))
