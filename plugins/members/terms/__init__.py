"""The operator's terms, privacy notice and least age."""
