"""Sizes past which input is refused. Each is far above real use, and bounds time and memory."""

UTTERANCE_CHARACTERS = 100_000
NESTING = 50
SCENARIO_BYTES = 20 * 2**20
SCENARIO_VALUES = 500_000  # counted with every YAML alias written out
TOPICS = 2_000
WRITTEN_DIALOGUES = 2_000  # asked of a language model in one run
SNAPSHOT_BYTES = 64 * 2**20  # unpacked
REQUEST_BYTES = 64 * 2**10  # of a body sent to the server, which answers nobody else while it tracks one
SESSION_ID_CHARACTERS = 200
MODEL_BYTES = 2**30  # unpacked
TRANSCRIPT_BYTES = 128 * 2**20  # of a file that is read whole, or of one line of JSON Lines
TRANSCRIPT_LINES = 2_000_000  # of a file that is read whole
WORKBOOK_BYTES = 256 * 2**20  # unpacked
SHEET_CELLS = 10_000_000  # from A1 to the last row and column in use
SOUGHT_TOPICS = 500  # by the default extractor, whose memory grows with utterances times topics
LINKED_QUESTIONS = 10_000  # by the paper's extractor, whose memory grows with their square
