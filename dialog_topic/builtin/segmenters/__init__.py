"""Segmenters: from the evidence so far to a belief in each topic."""
