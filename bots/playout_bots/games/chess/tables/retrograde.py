"""Retrograde analysis: from the mates backwards, one ply at a time.

All endings advance together, so a capture or a promotion is a move like any other. An arrangement
has sets of squares for the defender's king, which are first found as if it blocked nobody.
"""

from typing import Any, NamedTuple

import numpy as np

from playout_bots.games.chess.kernel.attacks import (
    BETWEEN,
    FILE_A,
    FILE_H,
    KING_ATTACKS,
    RANK_1,
    RANK_3,
    RANK_6,
    RANK_8,
    their_pawn_attacks,
)
from playout_bots.games.chess.kernel.board import attacks_from
from playout_bots.games.chess.kernel.moves import KNIGHT, PAWN, QUEEN
from playout_bots.games.chess.tables.layout import (
    ABSENT,
    ARRANGEMENTS,
    DEFENDING,
    ENDINGS,
    HAS_PAWN,
    NOBODY,
    Ending,
    kings_of,
    locate,
    restored,
)
from playout_bots.jit.bits import Bitboard, Square, lowest, shifted_down, without_lowest
from playout_bots.jit.cache import compiled
from playout_bots.jit.native import Array, inline
from playout_bots.jit.stack import routine

SET_UP = -1
"""The ply before that of the mates."""


class Analysis(NamedTuple):
    safe: Array
    """With the attacker to move: legal, and not yet known to be won."""
    undecided: Array
    """With the defender to move: legal, no stalemate, and not yet known to be lost."""
    lost: Array
    tables: Any
    rows_used: Array


def solve(tables: Any) -> None:
    """Fills a record of `TABLES`, which starts as zeros."""
    safe, undecided, lost = np.zeros((3, ARRANGEMENTS), np.int64)
    analysis = Analysis(safe, undecided, lost, tables, np.ones(1, np.int64))
    run = compiled(sweep, analysis, kings_of(ENDINGS[0]), 0, 0, 0, title="the endings' solver")
    changed_at, ply = dict.fromkeys(ENDINGS, SET_UP), SET_UP
    while ply - max(changed_at.values()) <= 2:
        for ending in ENDINGS:
            # Two plies, since a capture en passant is judged with the double step before it.
            is_due = any(changed_at.get(each, SET_UP) >= ply - 2 for each in _sequels(ending))
            if is_due and run(analysis, kings_of(ending), *ending, ply):
                changed_at[ending] = ply
        ply += 1


def _sequels(ending: Ending) -> set[Ending]:
    """The endings that one move can lead to, and a few more."""
    first, second = (
        (kind, ABSENT, *range(kind + KNIGHT, kind + KNIGHT + QUEEN * HAS_PAWN[kind]))
        for kind in ending
    )
    return {(min(one, other), max(one, other)) for one in first for other in second}


def sweep(analysis: Analysis, kings: Array, first_kind: int, second_kind: int, ply: int) -> bool:
    """Finds an ending's positions that are so many plies from mate. Returns whether it has any."""
    changed, unknown = False, analysis.safe if ply & 1 else analysis.undecided
    for king in kings:
        for first in range(first_kind * 64, min(first_kind * 64 + 64, NOBODY + 1)):
            start, _ = locate(king, first_kind * 64, second_kind * 64)
            for second in range(second_kind * 64, min(second_kind * 64 + 64, NOBODY + 1)):
                index = start + (first & 63) * 64 + (second & 63)
                if ply == SET_UP:
                    _set_up(analysis, index, king, first, second)
                elif unknown[index] and ply & 1:
                    changed |= _attack(analysis, index, king, first, second)
                elif unknown[index]:
                    changed |= _defend(analysis, index, king, first, second, ply)
    return changed


@inline
def _place(man: int) -> Bitboard:
    return (man != NOBODY) << (man & 63)


@inline
def _attacks_for(man: int) -> bool:
    return man < DEFENDING * 64


@routine
def _attacks(man: int, occupied: Bitboard) -> Bitboard:
    if man >> 6 == DEFENDING + PAWN:
        return their_pawn_attacks(_place(man))
    return 0 if man == NOBODY else attacks_from((man >> 6) % DEFENDING, man & 63, occupied)


@inline
def _set_up(analysis: Analysis, index: int, king: Square, first: int, second: int) -> None:
    occupied = 1 << king | _place(first) | _place(second)
    pawns = _place(first) * HAS_PAWN[first >> 6] | _place(second) * HAS_PAWN[second >> 6]
    if occupied != 1 << king ^ _place(first) ^ _place(second) or _place(first) & _place(second):
        return
    safe = undecided = 0 if pawns & (RANK_1 | RANK_8) else ~(occupied | KING_ATTACKS[king])
    for man in (first, second):
        attacks = _attacks(man, occupied)
        if _attacks_for(man):
            safe &= ~attacks
        elif attacks >> king & 1:
            undecided &= BETWEEN[man & 63, king]
    analysis.safe[index], analysis.undecided[index] = safe, undecided


@inline
def _look(sets: Array, king: Square, one: int, other: int) -> Bitboard:
    index, symmetry = locate(king, one, other)
    return restored(sets[np.uint64(index)], symmetry)


@inline
def _pawn_targets(pawn: int, free: Bitboard) -> Bitboard:
    if _attacks_for(pawn):
        ahead = _place(pawn) << 8 & free
        return ahead | (ahead & RANK_3) << 8 & free
    ahead = _place(pawn) >> 8 & free
    return ahead | (ahead & RANK_6) >> 8 & free


@routine
def _by_man(good: Array, bad: Array, king: Square, man: int, other: int) -> Bitboard:
    """Where this man can move to a `good` position. `bad` are those good for the other side."""
    origin, is_pawn = man & 63, HAS_PAWN[man >> 6]
    occupied = 1 << king | _place(other)
    prey = _place(other) * (_attacks_for(man) != _attacks_for(other))
    attacks = _attacks(man, occupied)
    targets = attacks & prey | (_pawn_targets(man, ~occupied) if is_pawn else attacks & ~occupied)
    found = 0
    while targets:
        target = lowest(targets)
        moved, left = man - origin + target, NOBODY if prey >> target & 1 else other
        if is_pawn and (RANK_1 | RANK_8) >> target & 1:
            reached = 0
            for piece in range(KNIGHT, QUEEN + 1):
                reached |= _look(good, king, moved + piece * 64, left)
        else:
            reached = _look(good, king, moved, left)
        if is_pawn and abs(target - origin) == 16 and HAS_PAWN[other >> 6]:
            passed = (origin + target) // 2
            if prey and _attacks(other, occupied) >> passed & 1:
                reached &= ~_look(bad, king, other & ~63 | passed, NOBODY)
        found |= reached & ~BETWEEN[origin, target]
        targets = without_lowest(targets)
    return found


@inline
def _attack(analysis: Analysis, index: int, king: Square, first: int, second: int) -> bool:
    """Won is a position with a move to a lost one."""
    safe, won, targets = analysis.safe[index], 0, KING_ATTACKS[king]
    for man, other in ((first, second), (second, first)):
        if _attacks_for(man):
            won |= _by_man(analysis.lost, analysis.safe, king, man, other)
            targets &= ~_place(man)
    while targets:
        target = lowest(targets)
        left = NOBODY if _place(second) >> target & 1 else second
        won |= _look(analysis.lost, target, first, left)
        targets = without_lowest(targets)
    analysis.safe[index] = safe & ~won
    return bool(safe & won)


@inline
def _defend(
    analysis: Analysis, index: int, king: Square, first: int, second: int, ply: int
) -> bool:
    """Lost is a position with no move to a safe one."""
    safe = analysis.safe[index]
    sideways = (safe & ~FILE_H) << 1 | shifted_down(safe & ~FILE_A, 1)
    escapes = sideways | (safe | sideways) << 8 | shifted_down(safe | sideways, 8)
    stuck = analysis.undecided[index] & ~escapes
    for man, other in ((first, second), (second, first)):
        if not stuck or man == NOBODY:
            continue
        if not _attacks_for(man):
            stuck &= ~_by_man(analysis.safe, analysis.lost, king, man, other)
        elif _look(analysis.safe, king, other, NOBODY) & _place(man):
            stuck &= ~KING_ATTACKS[man & 63]
    analysis.undecided[index] &= ~stuck
    lost = stuck if ply else stuck & ~safe  # The others are stalemates.
    if lost:
        _record(analysis, index, lost, ply)
    return bool(lost)


@inline
def _record(analysis: Analysis, index: int, lost: Bitboard, ply: int) -> None:
    tables = analysis.tables
    analysis.lost[index] |= lost
    if not tables.rows[index]:
        tables.rows[index] = analysis.rows_used[0]
        analysis.rows_used[0] += 1
    while lost:
        tables.depths[tables.rows[index], lowest(lost)] = 1 + ply // 2
        lost = without_lowest(lost)
