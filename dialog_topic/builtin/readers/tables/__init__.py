"""Rows of one utterance each: which column is which, and which dialogue each row is in."""
