"""What both okey games share: tiles, the turn of drawing and discarding, and the meld search."""
