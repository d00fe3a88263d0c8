"""The generators behind the seed families. Nothing here knows a game."""
