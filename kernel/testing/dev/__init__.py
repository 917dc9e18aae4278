"""What `oyunhane dev` serves: one table of a game, with every secret showing.

Only that command imports this package. It lies under `testing` so that the watchdog covers it.
"""
