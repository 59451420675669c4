"""dialog-topic in LangChain (`.middleware`) and LangGraph (`.node`). Every run imports this module, so it is bare."""

from dialog_topic import Component, hookimpl


@hookimpl
def dialog_topic_components() -> list[Component]:
    return [Component("adapter", "langchain", "dialog_topic_langchain.middleware:TopicMiddleware")]
