"""The blame for a playout that sticks: a minimal set of waits under which the dry run sticks too."""

from winnable.games.klondike.packed.dry_run import rewind, sticks_under
from winnable.games.klondike.packed.ordering.clashes import Ordering
from winnable.games.klondike.packed.ordering.widening import widened
from winnable.games.klondike.packed.prunings import RESUME, WIDENING
from winnable.games.klondike.packed.state import UNLIMITED, PackedGame
from winnable.games.klondike.packed.waits import append_from, risen, unrelieved
from winnable.jit.bits import lowest
from winnable.jit.blocks import BLOCK, meeting
from winnable.jit.kernels import kernel
from winnable.search.clauses import CONSISTENT, FACT, MOST_VARIABLES, add_draft, write
from winnable.search.effort import Effort, spend

NARROW_CONFLICTS = 4  # a search that has had fewer does not widen


@kernel
def _keep_binding(game: PackedGame, ordering: Ordering, mark: int) -> int:
    """Drops the waits that hold nothing back at any stall: the run sticks without them. Returns how many are kept of
    the first `mark`."""
    run, waits, kept_before = ordering.run, ordering.waits, 0
    blocks = (waits.end + BLOCK - 1) // BLOCK
    for block in range(blocks):
        first, binding = BLOCK * block, 0
        for moment in range(run.stalls):
            stall = run.stall[moment]
            held = meeting(waits.landing, first, stall.kept_off) | meeting(waits.rising, first, stall.kept_down)
            binding |= held & unrelieved(waits, first, risen(game, stall.away, stall.up), stall.sight)
        ordering.binding[block] = binding
    waits.end = 0
    for block in range(blocks):
        binding = ordering.binding[block]
        while binding:
            index = BLOCK * block + lowest(binding)
            binding &= binding - 1
            ordering.variable[waits.end] = ordering.variable[index]
            append_from(waits, waits, index)
            kept_before += index < mark
    return kept_before


@kernel
def _drop_if_idle(game: PackedGame, ordering: Ordering, index: int) -> int:
    """Drops a wait if the run sticks without it. Returns how many waits are left before it.

    Up to the stall at which the wait first binds, the run is the same without it, so it starts from there. It gives up
    once it relieves a wait that has proved necessary, as it would most likely go on to win as it did without that one.
    """
    run, trial, waits = ordering.run, ordering.trial, ordering.waits
    landing, rising, since = waits.landing[index], waits.rising[index], 0
    while not run.stall[since].kept_off & landing | run.stall[since].kept_down & rising:
        since += 1
    waits.landing[index] = waits.rising[index] = 0
    trial.stalls = since
    for moment in range(max(since - 1, 0), since + 1):
        trial.stall[moment] = run.stall[moment]
    if not sticks_under(game, ordering.start, waits, trial):
        waits.landing[index], waits.rising[index] = landing, rising
        trial.enough_up |= waits.until_up[index] & ~run.last_up
        trial.enough_in_sight |= waits.until_in_sight[index] & ~run.last_sight
        return index
    run.stalls, run.last_away = trial.stalls, trial.last_away
    run.last_up, run.last_sight = trial.last_up, trial.last_sight
    trial.enough_up &= ~run.last_up
    trial.enough_in_sight &= ~run.last_sight
    for moment in range(since, trial.stalls):
        run.stall[moment] = trial.stall[moment]
    return _keep_binding(game, ordering, index)


@kernel
def _sticks(game: PackedGame, ordering: Ordering, effort: Effort, gone: int) -> bool:
    """Whether the dry run sticks, even if the cards of `gone` may land at any time.

    With unlimited passes it starts where the playout ended. More cards away, up and in sight never hurt it, so if it
    sticks from there it sticks from the start.
    """
    waits, record = ordering.waits, ordering.record
    for index in range(waits.end):
        waits.landing[index] = ordering.meaning.landing[ordering.variable[index]] & ~gone
    rewind(game, ordering.start, ordering.run)
    if game.redeals == UNLIMITED and game.prunings & RESUME:
        ordering.run.stall[0] = record.moment[record.moves].position
    return spend(effort) and sticks_under(game, ordering.start, waits, ordering.run)


@kernel
def _widen(game: PackedGame, ordering: Ordering) -> None:
    """Puts a wide wait in the place of each that the run never relieves. Two may have the same one."""
    store, waits, run = ordering.store, ordering.waits, ordering.run
    up, sight, named = risen(game, run.last_away, run.last_up), run.last_sight, 0
    for index in range(waits.end):
        variable = ordering.variable[index]
        if store.levels[variable] and not waits.until_up[index] & up | waits.until_in_sight[index] & sight:
            variable = widened(ordering.widening, ordering.meaning, store, variable, up, sight)
        ordering.variable[named], place = variable, 0
        while ordering.variable[place] != variable:
            place += 1
        named += place == named
    waits.end = named


@kernel
def blame(game: PackedGame, ordering: Ordering, effort: Effort) -> None:
    """Adds the clause against a minimal set of the present waits.

    Later waits are dropped first, so that the solver jumps back as far as it can. Those of level 0 always hold,
    so nothing is gained by dropping them. The caller may have begun the clause. It is then not widened, as links
    are written in the same draft.
    """
    store, waits = ordering.store, ordering.waits
    # A stock card that was played in the end has seldom lost anything by waiting.
    gone = ordering.record.moment[ordering.record.moves].position.away & game.cards_from[0]
    if not (_sticks(game, ordering, effort, gone) or _sticks(game, ordering, effort, 0)):
        return
    ordering.trial.enough_up = ordering.trial.enough_in_sight = 0
    untried = _keep_binding(game, ordering, waits.end)
    while untried and store.levels[ordering.variable[untried - 1]] and spend(effort):
        untried = _drop_if_idle(game, ordering, untried - 1)
    widens = game.prunings & WIDENING != 0 and store.conflicts >= NARROW_CONFLICTS and not store.drafted
    if widens and store.variables + waits.end < MOST_VARIABLES:
        _widen(game, ordering)
    if store.status == CONSISTENT:
        for index in range(waits.end):
            write(store, 2 * ordering.variable[index])
        add_draft(store, FACT)
