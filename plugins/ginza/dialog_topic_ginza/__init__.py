"""Japanese word vectors for dialog-topic. The encoder is offered by name, so they are read only when it is used."""

from dialog_topic import Component, hookimpl


@hookimpl
def dialog_topic_components() -> list[Component]:
    return [Component("encoder", "ginza", "dialog_topic_ginza.encoder:WordVectorEncoder")]
