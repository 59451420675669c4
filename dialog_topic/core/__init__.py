"""Plain data, events, errors and limits."""
