"""From clusters of utterances to a draft scenario, and from shifts to named segments."""
