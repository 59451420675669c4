"""dialog-topic in Pipecat: see `.processors` and `.frames`. Every run imports this module, so it is bare."""

from dialog_topic import Component, hookimpl


@hookimpl
def dialog_topic_components() -> list[Component]:
    return [Component("adapter", "pipecat", "dialog_topic_pipecat.processors:TopicProcessor")]
