"""Libraries that plugins are built from. A kit has no entry point, and imports no plugin."""
