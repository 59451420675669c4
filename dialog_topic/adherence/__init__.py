"""The audit of dialogues against the script."""
