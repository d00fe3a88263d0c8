"""Plain search that is quick even where a short deal has a million positions, as in any suit."""

import numpy as np

from oracle import plainly_winnable
from winnable.engines.board_struct import to_structs
from winnable.engines.simulator import MOST_MOVES
from winnable.games.klondike.simulator import is_won, legal_moves, rules_struct, step
from winnable.jit.kernels import entry, kernel

AT_ONCE, KEY_SIZE = 32, 96  # boards; bytes, which hold any board of Klondike


@kernel
def write_row(key, at, cards, size):
    key[at] = size
    for place in range(size):
        key[at + 1 + place] = cards[place]
    return at + 1 + size


@kernel
def write_key(key, board):
    """Every card in its place. Those that are missing are founded."""
    key[:] = 0
    key[0] = board.pass_number
    at = write_row(key, 1, board.stock, board.stock_size)
    at = write_row(key, at, board.waste, board.waste_size)
    at = write_row(key, at, board.face_down, board.pile_count)
    for pile in range(board.pile_count):
        at = write_row(key, at, board.piles[pile], board.sizes[pile])


@entry
def expand(rules, boards, moves, children, keys):
    """Makes every legal move on every board. Gives how many those are, or -1 if a board is won."""
    count = 0
    for index in range(len(boards)):
        if is_won(rules, boards[index]):
            return -1
        for place in range(legal_moves(rules, boards[index], moves) - 1, -1, -1):
            children[count] = boards[index]
            step(rules, children[count], moves[place])
            write_key(keys[count], children[count])
            count += 1
    return count


def is_winnable_on_the_simulator(rules, board):
    struct, start, seen = rules_struct(rules), to_structs([board]), set()
    moves, children = np.zeros(MOST_MOVES, int), np.zeros(AT_ONCE * MOST_MOVES, start.dtype)
    keys, plain_bytes, waiting = np.zeros((len(children), KEY_SIZE), np.int8), f"V{start.itemsize}", [start]
    while waiting:
        if (count := expand(struct, waiting.pop(), moves, children, keys)) < 0:
            return True
        places = {key: place for place, key in enumerate(keys[:count].view(f"V{KEY_SIZE}").ravel().tolist())}
        fresh = children.view(plain_bytes)[[place for key, place in places.items() if key not in seen]].view(
            start.dtype
        )
        seen.update(places)
        waiting += [fresh[first : first + AT_ONCE] for first in range(0, len(fresh), AT_ONCE)]
    return False


def is_winnable(rules, board):
    """By the referee or, if that is slow, by the simulator, which `test_simulators.py` holds equal to it."""
    found = plainly_winnable(rules, board, most_boards=300)
    return is_winnable_on_the_simulator(rules, board) if found is None else found
