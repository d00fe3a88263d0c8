"""Searches and their table. Nothing here knows a game."""
