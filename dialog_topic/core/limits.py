"""Sizes past which input is refused. Each is far above real use, and bounds time and memory."""

UTTERANCE_CHARACTERS = 100_000
NESTING = 50
SCENARIO_BYTES = 20 * 2**20
SCENARIO_VALUES = 500_000  # counted with every YAML alias written out
TOPICS = 2_000
MODEL_BYTES = 2**30  # unpacked
