"""Sentence embeddings for dialog-topic. The encoder is offered by name, so torch is imported only when it is used."""

from dialog_topic import Component, hookimpl


@hookimpl
def dialog_topic_components() -> list[Component]:
    return [Component("encoder", "embeddings", "dialog_topic_embeddings.encoder:SentenceEncoder")]
