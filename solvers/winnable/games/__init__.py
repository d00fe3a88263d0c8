"""The games: their rules, referees, deals and engines. Only this package may know one game from another."""
