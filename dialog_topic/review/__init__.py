"""The app in which a supervisor edits topics, labels utterances and checks verdicts."""
