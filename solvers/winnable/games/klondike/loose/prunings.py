"""The prunings that can be switched off. No verdict depends on them."""

# These keep a shortest solution.
PILES_PRUNINGS = {
    "safe": "force up a card that can never be wanted as a parent; from the waste only with draw 1 or in the last pass",
    "subsumption": "let a state answer for those that it reaches by drawing; with forced aces, only for itself",
}
PRUNINGS = PILES_PRUNINGS | {
    "relaxation": "drop a state that is lost in an easier game, where any run moves; a stock for the piles must be out",
    "deadlines": "in that game, do not bury a card of the waste for longer than the piles could hold those that follow",
    "dry-run": "in that game, once the talon is empty, drop a state that sticks even if moved cards take up no room",
}
SAFE, SUBSUMPTION, RELAXATION, DEADLINES, DRY_RUN = (1 << index for index in range(len(PRUNINGS)))
