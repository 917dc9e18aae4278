"""The three storage seams, their embedded forms, and migrations."""
