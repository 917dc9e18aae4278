"""Links that sign someone in once: from staff, on a card, or from their own other device."""
