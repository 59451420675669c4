"""Extractors group the utterances of a corpus by topic."""
