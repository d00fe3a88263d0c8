"""The `winnable` command: parsing and printing only."""
