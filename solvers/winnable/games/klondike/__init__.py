"""Klondike and its relatives."""
