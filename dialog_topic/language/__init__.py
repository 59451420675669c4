"""What holds in any domain: normalisation, clauses, dialogue acts and names."""
