"""Readers of transcripts, a module a format, and the parts that they share."""
