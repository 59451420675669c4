"""Classifiers: from one utterance to evidence about its topic."""
