"""Certifies the first losses of a game, and gives the share certified, the sizes, and the CPU times.

    python benchmarks/certificates.py four-packs --losses 1000 --forgeries

With `--forgeries` each proof is also given a winnable deal in place of its own, one swap of cards away, and each easier
set of rules under which its deal is won. Exits 1 if the checker refuses a true certificate, or accepts a false one.
"""

import functools
import itertools
import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scripts import limits_of, parser_with_limits, positive, print_headings, print_row, run

import winnable
from winnable.core.cards import cards_text, parse_card
from winnable.core.results import Limits
from winnable.core.rules import Rules
from winnable.deal.certificates import Rejected, certificate_of, check_certificate
from winnable.deal.game import rules_of
from winnable.engines.board_struct import deal_boards
from winnable.engines.spec import Engine
from winnable.games.registry import verdict_engine

BLOCK = 500  # seeds
SWAPS, SWAP_NODES, FORGERY_NODES = 1326, 3_000, 100_000  # the effort to find a claim that is false


def losses_of(game: winnable.Game, first: int, limits: dict[str, Any]) -> Iterator[int]:
    for start in itertools.count(first, BLOCK):
        rows = winnable.estimate(game, range(start, start + BLOCK), workers=1, **limits).to_frame()
        yield from map(int, rows.seed[rows.verdict == "unwinnable"])


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def holds(text: str) -> bool:
    try:
        check_certificate(iter(text.splitlines(keepends=True)))
    except (Rejected, winnable.InputError):
        return False
    return True


def is_won(deal: winnable.Position) -> bool:
    return winnable.solve(deal, max_nodes=FORGERY_NODES).verdict == "winnable"


@functools.cache
def hasty_engine(rules: Rules) -> Engine:
    return verdict_engine(rules, Limits(SWAP_NODES))


def won_by_a_swap(deal: winnable.Position, chance: random.Random) -> Iterator[winnable.Position]:
    rules, cards = rules_of(deal.game), [parse_card(card) for card in str(deal).split()]
    pairs = list(itertools.combinations(range(len(cards)), 2))
    for one, other in chance.sample(pairs, min(SWAPS, len(pairs))):
        swapped = np.array([cards])
        swapped[0, [one, other]] = cards[other], cards[one]
        if hasty_engine(rules).solve(deal_boards(rules, swapped))[0].verdict == "winnable":
            yield deal.game.parse(cards_text(swapped[0].tolist()))


def under_other_rules(deal: winnable.Position) -> Iterator[winnable.Position]:
    """With each switch the other way, another pass, or one card drawn at a time."""
    rules = deal.game.rules
    changes = [{name: not value} for name, value in rules.items() if isinstance(value, bool)]
    changes += [{"passes": rules["passes"] + 1}] if isinstance(rules["passes"], int) else []
    changes += [{"draw": 1}] if rules.get("draw", 1) > 1 else []
    for change in changes:
        try:
            yield winnable.game(deal.game.name, **change).parse(str(deal))
        except winnable.InputError:
            continue


def forgeries(deal: winnable.Position, text: str, chance: random.Random) -> Iterator[tuple[str, str]]:
    """The same proof under claims that are false, each with its kind."""
    first, _, proof = text.partition("\n")
    others = {
        "a swap of cards": itertools.islice(won_by_a_swap(deal, chance), 1),
        "easier rules": filter(is_won, under_other_rules(deal)),
    }
    for kind, deals in others.items():
        for other in deals:
            yield kind, f"{json.dumps(json.loads(first) | {'deal': str(other), 'rules': other.game.rules})}\n{proof}"


def print_spread(name: str, values: list[float], unit: str) -> None:
    ranked = sorted(values)
    figures = statistics.median(ranked), ranked[len(ranked) * 9 // 10], ranked[-1]
    print_row(name, *(f"{figure:,.1f} {unit}" for figure in figures))


def main() -> int:
    parser = parser_with_limits(__doc__)
    parser.add_argument("game", help="a preset, or a TOML file of rules")
    parser.add_argument("--losses", type=positive, default=1000, metavar="N")
    parser.add_argument("--from-seed", type=int, default=8_000_001, metavar="N")
    parser.add_argument("--forgeries", action="store_true", help="also try each proof on claims that are false")
    options = parser.parse_args()
    game, limits = winnable.game(options.game), limits_of(options)
    seeds = list(itertools.islice(losses_of(game, options.from_seed, limits), options.losses))
    sizes, making, checking, missing, faults, forged = [], [], [], [], [], Counter()
    certificate_of(game.deal(seeds[0]), Limits.of(**limits))  # compiles or loads the certifier
    for seed in seeds:
        text, seconds = timed(certificate_of, game.deal(seed), Limits.of(**limits))
        making.append(1000 * seconds)
        if not text:
            missing.append(seed)
            continue
        held, seconds = timed(holds, text)
        sizes.append(len(text) / 1000)
        checking.append(1000 * seconds)
        faults += [] if held else [f"seed {seed}: its certificate was refused"]
        for kind, forgery in forgeries(game.deal(seed), text, random.Random(seed)) if options.forgeries else ():
            forged[kind] += 1
            faults += [f"seed {seed}: its certificate was accepted with {kind}"] if holds(forgery) else []

    print(f"{options.game}, seeds {seeds[0]}-{seeds[-1]}: {len(sizes):,} of {len(seeds):,} losses certified")
    print("Not certified:", ", ".join(map(str, missing)) or "none")
    if sizes:
        print_headings("Measure", "Median", "90th percentile", "Most")
        print_spread("Size", sizes, "kB")
        print_spread("Time to make", making, "ms")
        print_spread("Time to check", checking, "ms")
    for kind, count in forged.items():
        print(f"False claims tried, by {kind}: {count:,}")
    print("\n".join(f"*** {fault}" for fault in faults) or "No faults.")
    return int(bool(faults))


if __name__ == "__main__":
    run(main)
