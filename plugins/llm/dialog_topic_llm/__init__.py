"""A writer for dialog-topic. It is offered by name, so the client is imported only when it is used."""

from dialog_topic import Component, hookimpl


@hookimpl
def dialog_topic_components() -> list[Component]:
    return [Component("writer", "llm", "dialog_topic_llm.writer:ChatWriter")]
