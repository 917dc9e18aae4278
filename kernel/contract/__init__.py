"""What a game is. Pure: nothing here reads a clock, a socket or the store."""
