"""The prunings and searches that can be switched off, for tests and ablations. No verdict depends on them."""

PRUNINGS = {
    "ordering": "search the order in which cards take their seats, and learn from each dead end",
    "guide": "ask the ordering search about states that are slow to settle",
    "proofs": "keep the guide's proofs, and try them on other states",
    "dry-run": "play each state out in a game where no move hurts",
    "safe": "force up the cards that can never be wanted as parents",
    "subsumption": "let a better state in the table answer for a worse one",
    "sleep": "do not retry a losing move after moves that commute with it",
    "backjump": "give up a state when a move loses for reasons that the move had no part in",
    "restarts": "begin again, with noise in the move order",
    "turns": "let the searches take turns, and try first without worry-back",
    "misses": "hold the ordering search to the real packets, when passes are unlimited",
    "resume": "go on from the last playout's moves, and from where it stuck, instead of from the start",
    "widening": "let a dead end stand for all the waits that would stop play in the same place",
    "deadlines": "with spaces for any card, do not bury a card of the waste for longer than it could still be played",
}
# The search for the best score has these too.
SCORE_PRUNINGS = {"last-seats": "with worry-back, keep down the seats that the riders need at the end"}
_NAMES = [*PRUNINGS, *SCORE_PRUNINGS]
_BITS = [1 << index for index in range(len(_NAMES))]
ORDERING, GUIDE, PROOFS, DRY_RUN, SAFE, SUBSUMPTION, SLEEP, BACKJUMP, RESTARTS, TURNS, MISSES, RESUME = _BITS[:-3]
WIDENING, DEADLINES, LAST_SEATS = _BITS[-3:]


def prunings_on(off: frozenset[str]) -> int:
    return sum(bit for name, bit in zip(_NAMES, _BITS, strict=True) if name not in off)
