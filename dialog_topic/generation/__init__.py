"""Has a language model write labelled dialogues from a scenario."""
