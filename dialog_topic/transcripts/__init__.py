"""Finding and reading transcripts, and matching their labels to topics."""
