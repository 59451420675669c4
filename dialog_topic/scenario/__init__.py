"""The scenario, and loading and editing its YAML."""
