"""From a scenario and dialogues to a model."""
