"""Plain data and the contracts between components."""
