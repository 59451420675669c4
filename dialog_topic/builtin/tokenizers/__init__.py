"""Tokenizers: from text to words."""
