"""Discover, track and audit the topics of Japanese and English dialogues."""
