"""The search of the hard bot."""
