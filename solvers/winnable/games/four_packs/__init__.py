"""Four Packs, a patience for two decks."""
