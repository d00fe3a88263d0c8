"""The verdict engine of Four Packs: which search runs when, and with how much memory."""

from collections.abc import Collection
from typing import Any, NamedTuple

from winnable.games.board_struct import BoardStruct
from winnable.games.compiled_engine import LONGEST_LINE, Answer, CompiledEngine, answer_each
from winnable.games.four_packs.packed import eager
from winnable.games.four_packs.packed.cards import Cards
from winnable.games.four_packs.packed.eager import EagerGame, EagerState, search_eagerly
from winnable.games.four_packs.packed.link_search import (
    DeadEnd,
    LinkEntry,
    LinkGame,
    LinkNode,
    ask_counting,
    search_links,
)
from winnable.games.four_packs.packed.links import ALIVE, BOTH_ACES_ON_KINGS, RING, Links, read_links
from winnable.games.four_packs.packed.loose_counting import LooseGame, LooseNode
from winnable.games.four_packs.packed.setting import END, is_strict, new_setting
from winnable.games.four_packs.packed.table_moves import Plan, start_plan
from winnable.games.four_packs.packed.talon_table import TalonEntry
from winnable.games.four_packs.replay import Replay, new_replay, replays
from winnable.games.four_packs.rules import FourPacksRules
from winnable.jit.kernels import entry, kernel
from winnable.jit.structs import Array, new, new_array
from winnable.results import Limits
from winnable.search.beam import Beam, new_beam
from winnable.search.depth_first import Frame
from winnable.search.effort import LOST, OPEN, RUNNING, WON, Effort, allow
from winnable.search.table import clear, new_table

NO_ROOM, NO_LINE = RING + 1, RING + 2
REASONS = {
    BOTH_ACES_ON_KINGS: "both aces of a suit lie on kings, so its pack cannot start with an ace",
    RING: "the piles of one suit can no longer be joined into one pack",
    NO_ROOM: "every line of play runs out of places for the cards in the waste",
    NO_LINE: "every line of play was tried, and none makes four packs",
}

LONGEST_COUNTING_LINE = 3 * LONGEST_LINE  # one card of each pass is taken, so a line has under END * END / 2 turns
GROWTH = 4  # of the beam's width and of the proof's budget, from one round to the next
PROOF_NODES_PER_WIDTH = 100


class Solver(NamedTuple):
    links: LinkGame
    eager: EagerGame
    beam: Beam
    replay: Replay


def _new_solver(rules: FourPacksRules, limits: Limits, off: Collection[str], effort: Effort) -> Solver:
    setting, plan = new_setting(rules, off), new(Plan)
    beam_memory = 0 if is_strict(setting) or not setting.use_beam else limits.memory // 2
    table_memory = limits.memory - beam_memory
    counted, frames = new_table(TalonEntry, table_memory // 2), new_array(Frame, LONGEST_COUNTING_LINE)
    links = LinkGame(
        setting,
        new_table(LinkEntry, table_memory // 2),
        new_array(LinkNode, 4 * LONGEST_LINE),
        new_array(Frame, LONGEST_LINE),
        plan,
        new(DeadEnd),
        effort,
        LooseGame(setting, counted, new_array(LooseNode, 3 * len(frames)), frames),
    )
    layers = min(rules.passes or 6, 6) * (END + 1)
    return Solver(
        links,
        EagerGame(setting, plan, new(Links), new_array(EagerState, 1), new(Cards)),
        new_beam(EagerState, beam_memory, layers=layers, most_children=eager.MOST_CHILDREN),
        new_replay(rules),
    )


@kernel
def _prove(game: LinkGame, start: Links, answer: Answer) -> int:
    answer.reason = NO_ROOM
    verdict = ask_counting(game, start)
    if verdict != WON:
        return verdict
    answer.reason = NO_LINE
    return search_links(game, start)


@kernel
def _take_turns(solver: Solver, effort: Effort, answer: Answer) -> int:
    """The beam and the proof take turns, with growing effort. What the proof has settled carries over."""
    setting, width = solver.links.setting, 1
    while setting.use_beam and not is_strict(setting) and effort.halt == RUNNING:
        allow(effort, effort.max_nodes)
        if search_eagerly(solver.eager, solver.beam, min(width, len(solver.beam.kept)), effort):
            return WON
        if width >= len(solver.beam.kept):
            break
        allow(effort, PROOF_NODES_PER_WIDTH * width)
        verdict = _prove(solver.links, solver.eager.start, answer)
        if verdict != OPEN:
            return verdict
        width *= GROWTH
    allow(effort, effort.max_nodes)
    return _prove(solver.links, solver.eager.start, answer)


@kernel
def _decide(solver: Solver, board: BoardStruct, effort: Effort, answer: Answer, line: Array[int]) -> int:
    game, start = solver.links, solver.eager.start
    answer.reason = read_links(game.setting, board, start)
    if answer.reason != ALIVE:
        return LOST
    start_plan(game.setting, game.plan, board, start.cards)
    clear(game.table)
    clear(game.loose.table)
    verdict = _take_turns(solver, effort, answer)
    if verdict == WON:
        answer.moves = game.plan.move_count
        for index in range(answer.moves):
            line[index] = game.plan.moves[index]
    return verdict


@kernel
def _replays(solver: Solver, board: BoardStruct, line: Array[int], moves: int) -> bool:
    return replays(solver.replay, board, line, moves)


_answer_each = answer_each("four_packs", decide=_decide, replays=_replays)


@entry
def _solve(solver: Solver, boards: Any, effort: Effort, answers: Any, lines: Any) -> int:
    return _answer_each(solver, boards, effort, answers, lines)


class PackedEngine(CompiledEngine):
    def __init__(self, rules: FourPacksRules, limits: Limits, off: Collection[str]) -> None:
        super().__init__(limits)
        self._solver = _new_solver(rules, limits, off, self._effort)

    def _run(self, boards: Any, effort: Effort, answers: Any, lines: Any) -> int:
        return _solve(self._solver, boards, effort, answers, lines)

    def _explain(self, reason: int) -> str:
        return REASONS[reason]
