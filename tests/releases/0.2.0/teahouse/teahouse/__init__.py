"""Third-party plugins that use everything in docs/plugins.md of Oyunhane 0.1.0."""
