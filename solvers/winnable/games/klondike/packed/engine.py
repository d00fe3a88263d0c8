"""The packed engine."""

from typing import Any, NamedTuple

from winnable.errors import InputError
from winnable.games.board_struct import BoardStruct
from winnable.games.compiled_engine import Answer, CompiledEngine, answer_each
from winnable.games.klondike.packed.dry_run import sticks
from winnable.games.klondike.packed.layout import State, prepare, read_board
from winnable.games.klondike.packed.moves import MOST_CHILDREN, Game, children, normalise
from winnable.games.klondike.packed.parts import DRY_RUN, RESTARTS, SUBSUMPTION, parts_on
from winnable.games.klondike.packed.player import Player, set_foundations, take
from winnable.games.klondike.packed.stock import draws_to, waste_size
from winnable.games.klondike.replay import replays, rules_struct
from winnable.games.klondike.rules import KlondikeRules
from winnable.jit.bits import count, within
from winnable.jit.kernels import entry, inlined, kernel
from winnable.jit.structs import Array, new, new_array
from winnable.results import Limits
from winnable.search.depth_first import END_OF_LINE, Frame, depth_first
from winnable.search.effort import LOST, OPEN, RUNNING, WON, Effort, allow, random_below
from winnable.search.table import NONE, Entry, Table, add, clear, first, mix, new_table


class Known(Entry):
    home: int
    founded: int


class Solver(NamedTuple):
    game: Game
    table: Table
    nodes: Array[State]
    frames: Array[Frame]
    player: Player
    effort: Effort


@inlined
def _recall(solver: Solver, state: State) -> int:
    if not state.home:
        return WON
    layout, waste = solver.game.layout, waste_size(state)
    index = first(solver.table, mix(0, state.home))
    while index != NONE:
        known = solver.table.entries[index]
        if known.home >> 6 == state.home and within(known.founded >> 6, state.founded):
            if not layout.parts & SUBSUMPTION:
                if known.founded == state.founded << 6 | state.redeals and known.home & 63 == waste:
                    return LOST
            elif draws_to(layout, known.home & 63, known.founded & 63, waste, state.redeals, count(state.stock)):
                return LOST
        index = known.next
    return OPEN


@inlined
def _expand(solver: Solver, nodes: Array[State], index: int, start: int) -> int:
    game = solver.game
    if game.layout.parts & DRY_RUN and sticks(game.layout, nodes[index]):
        return start
    end = children(game, nodes, index, start)
    for child in range(start, end):
        nodes[child].score += random_below(solver.effort, game.noise)
    return end


@inlined
def _settle(solver: Solver, state: State, verdict: int) -> None:
    if verdict == LOST:
        known = solver.table.entries[add(solver.table, mix(0, state.home))]
        known.home, known.founded = state.home << 6 | waste_size(state), state.founded << 6 | state.redeals


_search = depth_first("klondike", recall=_recall, expand=_expand, settle=_settle, most_children=MOST_CHILDREN)


@kernel
def _decide(solver: Solver, board: BoardStruct, effort: Effort, answer: Answer, line: Array[int]) -> int:
    game, nodes, player = solver.game, solver.nodes, solver.player
    verdict = OPEN
    for worry_back in range(1 + game.layout.rules.worry_back):
        game.worry_back, game.noise = worry_back == 1, 0
        read_board(game.layout, board, nodes[0])
        player.founded = nodes[0].founded
        normalise(game, nodes[0])
        clear(solver.table)
        budget, verdict = 200, OPEN
        while verdict == OPEN and effort.halt == RUNNING:
            allow(effort, budget)
            verdict = _search(solver, nodes, solver.frames, effort)
            budget += budget // 4
            game.noise = 100 if game.layout.parts & RESTARTS else 0
        if verdict != LOST:
            break
    if verdict == WON:
        player.boards[0], player.moves, depth = board, 0, 1
        while solver.frames[depth].node != END_OF_LINE:
            take(player, game, nodes[solver.frames[depth - 1].node], nodes[solver.frames[depth].node])
            depth += 1
        set_foundations(player, game.layout.deck)
        answer.moves = player.moves
        for index in range(player.moves):
            line[index] = player.line[index]
    return verdict


@kernel
def _replays(solver: Solver, board: BoardStruct, line: Array[int], moves: int) -> bool:
    solver.player.boards[0] = board
    return replays(solver.player.rules, solver.player.boards[0], line, moves)


_loop = answer_each("klondike", decide=_decide, replays=_replays)


@entry
def _solve_boards(solver: Solver, boards: Any, answers: Any, lines: Any) -> int:
    return _loop(solver, boards, solver.effort, answers, lines)


class PackedEngine(CompiledEngine):
    def __init__(self, rules: KlondikeRules, limits: Limits, off: frozenset[str]) -> None:
        super().__init__(limits)
        if (rules.build, rules.spaces, rules.force_aces) != ("alternate", "kings", False):
            raise InputError("the engine holds only alternate colours and kings in spaces, without forced aces")
        game, player = new(Game), new(Player)
        game.layout.rules = player.rules = rules_struct(rules)
        game.layout.parts = parts_on(off)
        prepare(game.layout)
        nodes, frames = new_array(State, 53 * MOST_CHILDREN), new_array(Frame, 64)
        self._solver = Solver(game, new_table(Known, limits.memory), nodes, frames, player, self._effort)

    def _run(self, boards: Any, effort: Effort, answers: Any, lines: Any) -> int:
        return _solve_boards(self._solver, boards, answers, lines)

    def _explain(self, reason: int) -> str:
        return "every way to play it gets stuck"
