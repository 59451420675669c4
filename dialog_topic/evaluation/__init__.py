"""How well a model tracks: measures and cross-validation."""
