"""The parts of the packed engine that can be switched off, for tests and ablations. No verdict depends on them."""

PARTS = {
    "safe": "force up the cards that can never be wanted as parents",
    "subsumption": "let a better state in the table answer for a worse one",
    "dry-run": "play each state out in a game where no move hurts",
    "restarts": "begin again, with noise in the move order",
}
SAFE, SUBSUMPTION, DRY_RUN, RESTARTS = (1 << index for index in range(len(PARTS)))


def parts_on(off: frozenset[str]) -> int:
    return sum(1 << index for index, name in enumerate(PARTS) if name not in off)
