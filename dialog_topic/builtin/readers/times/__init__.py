"""Dates and times, from any usual spelling to ISO 8601."""
