"""Commands for game authors. They are in cli.py, which no server imports."""
