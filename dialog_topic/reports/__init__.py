"""Results laid out for people and their tools: pages, charts and tables."""
