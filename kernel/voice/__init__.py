"""Voice connections, themes, seats and watching, and the tables of a voice channel."""
