"""The formats: pure functions from entrants and results to pairings and standings."""
