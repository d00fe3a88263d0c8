"""Which moves keep a win, and which move threw one away."""

import contextlib
import itertools
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from winnable.core.board import Board
from winnable.core.errors import InputError
from winnable.core.intervals import Interval, win_rate
from winnable.core.moves import move_text, parse_move
from winnable.core.results import LAYOUT_NODES, Limits, Verdict
from winnable.core.rules import Rules
from winnable.core.whole_numbers import LARGEST_SEED, at_most, whole_number
from winnable.deal.game import Position, board_of, check_position, rules_of
from winnable.deal.hints.answers import Chance, Hint, Hints, Mistake
from winnable.deal.hints.judge import Judge, Tally
from winnable.deal.hints.order import best_first
from winnable.deal.hints.unseen import Layouts, deal_unseen, numbered
from winnable.deal.players import choose_player
from winnable.games.registry import referee_of
from winnable.notation.layouts import has_unseen
from winnable.notation.move_lists import MOST_MOVES
from winnable.render.words import counted
from winnable.workers.pools import Threads

if TYPE_CHECKING:
    from winnable.deal.hints.advice import Adviser

MOST_LAYOUTS = 100_000
_OUT_OF_REACH = "This game is dead: no moves can bring an unseen card into sight."
_ALL_LOST = "This game is dead: it is lost however the unseen cards lie."
_NO_WAY_FOUND = " No way to an unseen card was found within the limits, so the game may be dead."


def hint(
    position: Position,
    *,
    moves: Iterable[str] = (),
    layouts: int = 200,
    layout_seed: int = 0,
    workers: int | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> Hints:
    """Each legal move, best first, and whether the win survives it.

    `moves` are played first. If they leave the game lost, the answer names the one that threw the win away.
    The limits hold for each position solved.

    Where cards are unseen (`??`), the learned player ranks the moves and gives its `odds` after each. The cards are
    also dealt in `layouts` random ways, and each move gets the share of those that stay winnable: an estimate, and an
    upper bound on a real player's chance. The timeout is then for all the searches together.
    """
    check_position("hint", position)
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise InputError('moves must be a list, as in moves=["draw", "7H w>t3"]')
    played = at_most("moves", moves, MOST_MOVES)
    now, rules = position.play(*played), rules_of(position.game)
    board, most = board_of(now), whole_number("layouts", layouts, 1, MOST_LAYOUTS)
    dealt = deal_unseen(rules, board, most, whole_number("the layout seed", layout_seed, 0, LARGEST_SEED))
    guessing = has_unseen(board)
    limits = Limits.of(LAYOUT_NODES if guessing and max_nodes is None else max_nodes, timeout, memory)
    with contextlib.closing(Threads(workers)) as pool:
        judge, mistake = Judge(rules, limits, dealt.cards, pool), None
        found = _guess(judge, board, dealt, limits) if guessing else _know(judge, board, limits)
        verdict, note = _verdict(found.tally, found.is_exact), found.note
        if played and verdict == Verdict.UNWINNABLE and not has_unseen(board_of(position)):
            line = [parse_move(step.move) for step in position.steps(*played)]
            mistake, note = _blame(judge, board_of(position), line)
    return Hints(
        game=now.game.name,
        rules=now.game.rules,
        deal=str(now),
        verdict=verdict,
        moves=[
            Hint(
                move=move_text(move),
                verdict=_verdict(tally, found.is_exact),
                chance=_chance(tally, found.is_exact) if guessing else None,
                odds=found.odds.get(move),
            )
            for move, tally in found.ranked.items()
        ],
        mistake=mistake,
        note=note,
        unseen=dealt.cards.shape[1],
        layouts=len(dealt.cards) if guessing else None,
        chance=_chance(found.tally, found.is_exact) if guessing else None,
    )


class _Findings(NamedTuple):
    tally: Tally
    ranked: dict[int, Tally]  # the moves, best first
    is_exact: bool  # the tallies hold for all the layouts that there are
    odds: dict[int, float]
    note: str | None


def _adviser(rules: Rules, limits: Limits) -> "Adviser":
    from winnable.deal.hints.advice import Adviser

    return Adviser(choose_player(rules), limits.memory, limits.timeout)


def _know(judge: Judge, board: Board, limits: Limits) -> _Findings:
    """Where the limits leave no move that is proved to win, the learned player's comes first."""
    tally, after = judge.weigh(board)
    moves = best_first(judge, board, tally, after)
    if tally.unknown:
        adviser = _adviser(judge.rules, limits)
        first = adviser.first_move(board, adviser.plan(board))
        moves.sort(key=lambda move: not (move == first and after[move].unknown))
    return _Findings(tally, {move: after[move] for move in moves}, True, {}, None)


def _guess(judge: Judge, board: Board, dealt: Layouts, limits: Limits) -> _Findings:
    adviser, moves = _adviser(judge.rules, limits), referee_of(judge.rules).legal_moves(judge.rules, board)
    plan = adviser.plan(board)
    if adviser.is_dead(board, plan):
        lost = Tally.lost(len(dealt.cards))
        return _Findings(lost, dict.fromkeys(moves, lost), True, dict.fromkeys(moves, 0.0), _OUT_OF_REACH)
    first, odds = adviser.first_move(board, plan), {move: adviser.odds(board, move) for move in moves}
    judge.share_timeout(numbered(board), adviser.seconds_left)
    tally, after = judge.weigh(numbered(board))
    # The player chose by a longer look than these, so a move that seems better here is put level with its choice.
    odds = {move: min(odds[move], 1.0 if first is None else odds[first]) for move in moves}
    odds |= {move: 0.0 for move in moves if _verdict(after[move], dealt.complete) == Verdict.UNWINNABLE}
    moves.sort(key=lambda move: (move != first, -odds[move], -after[move].wins))
    note = _caution(dealt) + _NO_WAY_FOUND * (first is None)
    if _verdict(tally, dealt.complete) == Verdict.UNWINNABLE:
        note = _ALL_LOST
    return _Findings(tally, {move: after[move] for move in moves}, dealt.complete, odds, note)


def _verdict(tally: Tally, is_exact: bool) -> Verdict:
    if not is_exact or tally.unknown or 0 < tally.wins < len(tally.won):
        return Verdict.UNKNOWN
    return Verdict.WINNABLE if tally.wins else Verdict.UNWINNABLE


def _chance(tally: Tally, is_exact: bool) -> Chance:
    layouts, wins, unknown = len(tally.won), tally.wins, tally.unknown
    exact = Interval(wins / layouts, (wins + unknown) / layouts)
    interval = exact if is_exact else win_rate(wins, layouts - wins - unknown, unknown)
    return Chance(share=wins / layouts, interval=interval, unknown=unknown)


def _caution(dealt: Layouts) -> str:
    layouts, unseen = dealt.cards.shape
    tried = f"the {counted(layouts, 'possible layout')}" if dealt.complete else counted(layouts, "random layout")
    return (
        f"Each share is an estimate, from {tried} of {counted(unseen, 'unseen card')}. "
        "It is an upper bound on a real player's chance: each layout is played knowing where all the cards are."
    )


def _blame(judge: Judge, start: Board, line: list[int]) -> tuple[Mistake | None, str]:
    """Bisects a line that ends lost. A lost position stays lost, so there is one move at most to find."""
    boards = list(itertools.accumulate(line, partial(referee_of(judge.rules).play, judge.rules), initial=start))
    last_won, first_lost = -1, len(line)  # as numbers of moves made
    untried = list(range(len(line)))
    while untried := [made for made in untried if last_won < made < first_lost]:
        made = untried.pop(len(untried) // 2)
        tally = judge.tally(boards[made])
        if tally.wins:
            last_won = made
        elif not tally.unknown:
            first_lost = made
    if first_lost == 0:
        return None, "No move is to blame: the game could not be won from the start."
    if last_won + 1 < first_lost:
        since = f"could still be won before move {last_won + 1}, and " if last_won >= 0 else ""
        return None, f"The game {since}was lost after move {first_lost}. A limit was hit on the positions in between."
    instead = best_first(judge, boards[last_won], *judge.weigh(boards[last_won]))[0]
    mistake = Mistake(number=first_lost, move=move_text(line[last_won]), instead=move_text(instead))
    return mistake, f"Move {mistake.number}, {mistake.move}, threw the win away; {mistake.instead} would have kept it."
