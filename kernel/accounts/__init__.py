"""Users, their tokens and their settings."""
