"""The search of the normal and hard bots."""
