"""What `oyunhane dev` serves: one table of a game, with every secret showing."""
