"""Gateway sessions and dispatch fan-out."""
