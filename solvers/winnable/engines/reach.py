"""Finds the shortest way to an unseen card, or proves that there is none.

A win moves every card that is face down, in the stock or in the waste, and a card shows before it moves. So if no
unseen card can be brought to show, the game is lost however those cards lie. Until one shows, they change nothing.

The search is breadth-first, over every legal move of the simulator, and compares whole keys. It passes over a position
only if it has met the same one, but for the order of the piles, in a pass that is no later. No move's legality depends
on that order, and an earlier pass allows all that a later one does. With `merges` off, as it is where the stock is
dealt to the piles, both must be the same too.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from winnable.core.cards import UNSEEN
from winnable.core.moves import MAX_PILES
from winnable.core.rules import Rules
from winnable.engines.board_struct import MOST_CARDS, BoardStruct
from winnable.engines.simulator import MOST_MOVES, Simulator
from winnable.jit.kernels import inlined, kernel, named
from winnable.jit.structs import Array, Struct, array, narrow, new
from winnable.search.table import NONE, Entry, Table, add, clear, first, is_full, mix, new_table

FOUND, NO_WAY, UNDECIDED = range(3)
LONGEST_WAY = 4096
KEY_BYTES = MOST_CARDS + 2 * MAX_PILES + 8


class Reached(Entry):
    """The table's entries, in their order, are also the queue."""

    parent: int = narrow(np.int32)
    pass_number: int = narrow(np.int32)
    depth: int = narrow(np.int16)
    move: int = narrow(np.int16)
    key: Array[int] = array(np.int8, KEY_BYTES)


class Walk(Struct):
    merges: bool
    interrupted: bool  # Python sets this, from another thread
    start: BoardStruct
    board: BoardStruct
    child: BoardStruct
    key_size: int
    key: Array[int] = array(np.int8, KEY_BYTES)
    order: Array[int] = array(int, MAX_PILES)
    legal: Array[int] = array(np.int16, MOST_MOVES)
    length: int
    way: Array[int] = array(np.int16, LONGEST_WAY)


@kernel
def _shows_unseen(board: BoardStruct) -> bool:
    for pile in range(board.pile_count):
        if board.sizes[pile] and board.piles[pile, board.sizes[pile] - 1] == UNSEEN:
            return True
    return board.waste_size > 0 and board.waste[board.waste_size - 1] == UNSEEN


@inlined
def _top(board: BoardStruct, pile: int) -> int:
    return board.piles[pile, board.sizes[pile] - 1] if board.sizes[pile] else -1


@inlined
def _write(walk: Walk, value: int) -> None:
    walk.key[walk.key_size] = value
    walk.key_size += 1


@kernel
def _write_key(walk: Walk, board: BoardStruct) -> None:
    """All of the board but its pass. Each row of cards follows its size, so no key begins with another."""
    for pile in range(board.pile_count):
        place = pile
        while walk.merges and place and _top(board, walk.order[place - 1]) > _top(board, pile):
            walk.order[place] = walk.order[place - 1]
            place -= 1
        walk.order[place] = pile
    walk.key_size = 0
    for value in (board.waste_size, board.stock_size, int(board.waste_closed)):
        _write(walk, value)
    for suit in range(4):
        _write(walk, board.foundations[suit])
    for place in range(board.pile_count):
        pile = walk.order[place]
        _write(walk, board.sizes[pile])
        _write(walk, board.face_down[pile])
        for depth in range(board.sizes[pile]):
            _write(walk, board.piles[pile, depth])
    for depth in range(board.waste_size):
        _write(walk, board.waste[depth])
    for depth in range(board.stock_size):
        _write(walk, board.stock[depth])


@inlined
def _covers(entry: Reached, walk: Walk, pass_number: int) -> bool:
    for index in range(walk.key_size):
        if entry.key[index] != walk.key[index]:
            return False
    return entry.pass_number == pass_number or (walk.merges and entry.pass_number < pass_number)


@kernel
def _enqueue(walk: Walk, table: Table, board: BoardStruct, parent: int, move: int) -> None:
    """Unless it is passed over."""
    _write_key(walk, board)
    code = word = 0
    for index in range(walk.key_size):
        word = word << 7 | walk.key[index] + 1
        if index & 7 == 7:
            code, word = mix(code, word), 0
    code = mix(code, word)
    index = first(table, code)
    while index != NONE:
        if table.entries[index].code == code and _covers(table.entries[index], walk, board.pass_number):
            return
        index = table.entries[index].next
    entry = table.entries[add(table, code)]
    entry.parent, entry.move, entry.pass_number = parent, move, board.pass_number
    entry.depth = 0 if parent == NONE else table.entries[parent].depth + 1
    for index in range(walk.key_size):
        entry.key[index] = walk.key[index]


def way_seeker(name: str, simulator: Simulator) -> Callable[[Any, Walk, Table], int]:
    """Makes the body of a game's entry, which gives FOUND with the moves in `walk.way`, NO_WAY or UNDECIDED."""
    step, legal_moves = simulator.step, simulator.legal_moves

    @kernel
    @named(name)
    def go_to(rules: Any, walk: Walk, table: Table, index: int) -> None:
        walk.board, walk.length = walk.start, table.entries[index].depth
        for depth in range(walk.length - 1, -1, -1):
            walk.way[depth], index = table.entries[index].move, table.entries[index].parent
        for depth in range(walk.length):
            step(rules, walk.board, walk.way[depth])

    @kernel
    @named(name)
    def seek(rules: Any, walk: Walk, table: Table) -> int:
        clear(table)
        _enqueue(walk, table, walk.start, NONE, 0)
        index = 0
        while index < table.usage.entries:
            go_to(rules, walk, table, index)
            for place in range(legal_moves(rules, walk.board, walk.legal)):
                if is_full(table) or walk.interrupted or walk.length + 1 == LONGEST_WAY:
                    return UNDECIDED
                walk.child = walk.board
                step(rules, walk.child, walk.legal[place])
                if _shows_unseen(walk.child):
                    walk.way[walk.length] = walk.legal[place]
                    walk.length += 1
                    return FOUND
                _enqueue(walk, table, walk.child, index, walk.legal[place])
            index += 1
        return NO_WAY

    return seek


class Way(NamedTuple):
    moves: list[int]  # none, if there is no way or a limit was hit
    is_dead: bool  # it is proved that there is none
    positions: int


class WayFinder:
    def __init__(
        self, seek: Callable[..., int], simulator: Simulator, rules: Rules, memory: int, merges: bool = True
    ) -> None:
        """`seek` is an entry made with `way_seeker`."""
        self._seek, self._rules, self._table = seek, simulator.rules_struct(rules), new_table(Reached, memory)
        self._walk: Any = new(Walk)
        self._walk.merges = merges and not rules.deals_to_piles

    def stop(self) -> None:
        self._walk.interrupted = True

    def find(self, view: Any) -> Way:
        """From a `BoardStruct` that has an unseen card."""
        self._walk.start = view
        ending = self._seek(self._rules, self._walk, self._table)
        moves = self._walk.way[: self._walk.length].tolist() if ending == FOUND else []
        return Way(moves, ending == NO_WAY, int(self._table.usage.entries))
