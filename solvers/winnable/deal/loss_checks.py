"""Checks a claim that a position is lost: by a certificate if one can be made, or else on a second engine."""

from typing import Literal, NamedTuple

from winnable.core.errors import InputError
from winnable.core.results import Limits, Verdict
from winnable.deal.certificates import Rejected, certificate_of, check_certificate
from winnable.deal.game import Position, board_of, rules_of
from winnable.deal.second_opinion import second_opinion
from winnable.deal.solve import solve
from winnable.render.words import counted


class LossCheck(NamedTuple):
    status: Literal["confirmed", "rejected", "unknown"]
    reason: str
    is_certified: bool = False


def check_loss(start: Position, limits: Limits) -> LossCheck:
    """For a claim that may well be false, since a win is found far sooner than the certifier gives up."""
    return _refuted(start, limits) or _certified(start, limits) or _ask_second_engine(start, limits)


def check_likely_loss(start: Position, limits: Limits) -> LossCheck:
    return _certified(start, limits) or _refuted(start, limits) or _ask_second_engine(start, limits)


def _refuted(start: Position, limits: Limits) -> LossCheck | None:
    """The verdict engine's word counts only for a win."""
    length = solve(start, max_nodes=limits.max_nodes, timeout=limits.timeout, memory=limits.memory).length
    return None if length is None else _winnable(length)


def _certified(start: Position, limits: Limits) -> LossCheck | None:
    if not (certificate := certificate_of(start, limits)):
        return None
    try:
        claim = check_certificate(iter(certificate.splitlines(keepends=True)))
    except (Rejected, InputError) as fault:
        found = _refuted(start, limits) or _ask_second_engine(start, limits)
        return found._replace(reason=f"the checker refused our certificate, which is a bug ({fault}); {found.reason}")
    size = counted(claim.records, "record")
    return LossCheck("confirmed", f"the checker accepted a new certificate of the loss, of {size}", is_certified=True)


def _ask_second_engine(start: Position, limits: Limits) -> LossCheck:
    second = second_opinion(rules_of(start.game), board_of(start), limits)
    nodes = counted(second.nodes, "node")
    if second.verdict == Verdict.UNWINNABLE:
        return LossCheck("confirmed", f"a second engine, with real piles, proved the loss again in {nodes}")
    if second.length is None:
        return LossCheck("unknown", f"the loss was not proved again: {second.reason} after {nodes}")
    return _winnable(second.length)


def _winnable(length: int) -> LossCheck:
    return LossCheck("rejected", f"the deal is winnable, in {counted(length, 'move')}: `solve` shows how")
