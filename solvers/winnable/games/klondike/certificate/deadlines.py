"""Deadlines: in a game of one pass, how far the stock can be drawn while certain cards all stay in the waste.

They leave from the top down, and each needs one of the `layouts` as it does. So the lowest has left before the stock
is drawn past the last point at which it has one, the next no later than that, and so on.
"""

from winnable.games.klondike.certificate.layouts import Tree, has_no_layout
from winnable.games.klondike.certificate.question import Question, cards_at
from winnable.jit.bits import bit, count, lowest
from winnable.jit.kernels import inlined, kernel
from winnable.jit.structs import Array, Struct, array
from winnable.search.table import mix

ANSWERS = 1 << 14


class Answer(Struct):
    search: int
    card: int
    talon: int
    gone: int
    is_refuted: bool


class Deadlines(Struct):
    search: int  # is raised for each new question, which voids the answers
    tree: Tree
    leaver: Array[int] = array(int, 52)  # by position: a card that cannot leave with the stock drawn just so far
    answer: Array[Answer] = array(Answer, ANSWERS)


@inlined
def _cannot_leave(question: Question, deadlines: Deadlines, card: int, talon: int, gone: int) -> bool:
    answer = deadlines.answer[mix(mix(mix(0, talon), gone), card) & ANSWERS - 1]
    if answer.search != deadlines.search or answer.card != card or answer.talon != talon or answer.gone != gone:
        answer.search, answer.card, answer.talon, answer.gone = deadlines.search, card, talon, gone
        answer.is_refuted = has_no_layout(question, deadlines.tree, card, talon, gone)
    return answer.is_refuted


@kernel
def deadline_of(question: Question, deadlines: Deadlines, waste: int, gone: int, early_enough: int) -> int:
    """The first position that cannot be turned with cards at all the positions `waste`; or the size of the stock.

    The cards `gone` leave before any of those. It looks no earlier than `early_enough`.
    """
    deadline, talon = count(question.stock), 0
    while waste and deadline > max(lowest(waste), early_enough):
        position = lowest(waste)
        card, later = question.card_before[position + 1], cards_at(question, question.stock & -2 << position)
        waste, talon = waste ^ bit(position), talon | card
        while deadline > max(position, early_enough):
            if not _cannot_leave(question, deadlines, lowest(card), talon, (gone | later) & ~talon):
                break
            deadlines.leaver[deadline - 1] = lowest(card)
            talon, deadline = talon | question.card_before[deadline], deadline - 1
    return deadline
