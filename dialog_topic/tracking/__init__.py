"""The loop, the tracker, coverage of steps, the model and its file, and snapshots."""
