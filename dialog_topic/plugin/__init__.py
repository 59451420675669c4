"""How components are offered, found and checked."""
