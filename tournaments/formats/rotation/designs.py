"""Plans known to repeat nothing, for the fields that are too tight for a search to be sure of."""

import math

# x**degree in terms of the lower powers, for the finite fields that are not prime.
_REDUCTIONS = {4: (2, [1, 1]), 8: (2, [1, 1, 0]), 9: (3, [2, 0]), 16: (2, [1, 1, 0, 0])}

# By tables and their size: a number of rounds, and a first round from which the others follow.
_FIRST_ROUNDS: dict[tuple[int, int], tuple[int, list[tuple[int, ...]]]] = {
    (5, 3): (7, [(1, 2, 9), (6, 11, 14), (3, 5, 7), (0, 4, 10), (8, 12, 13)]),
    (6, 4): (
        7,
        [
            (7, 9, 13, 19),
            (3, 12, 14, 21),
            (5, 11, 15, 23),
            (1, 8, 16, 22),
            (0, 2, 6, 10),
            (4, 17, 18, 20),
        ],
    ),
    (6, 5): (
        6,
        [
            (4, 6, 10, 22, 29),
            (0, 2, 7, 12, 21),
            (1, 11, 14, 18, 27),
            (3, 17, 19, 23, 25),
            (5, 8, 16, 26, 28),
            (9, 13, 15, 20, 24),
        ],
    ),
}

Design = list[list[list[int]]]


def known_design(tables: int, size: int, rounds: int) -> Design:
    """Up to `rounds` rounds in which no two of the players 0, 1, 2... meet twice. May be empty."""
    if (tables, size) in _FIRST_ROUNDS:
        return _cyclic(tables, size)[:rounds]
    return _transversal(tables, size, rounds)


def _cyclic(tables: int, size: int) -> Design:
    """Players stand in rings and move on one place each round. Those left over stay put."""
    ring, first = _FIRST_ROUNDS[tables, size]
    moving = tables * size // ring * ring

    def moved(player: int, turn: int) -> int:
        return player // ring * ring + (player + turn) % ring if player < moving else player

    return [[[moved(player, turn) for player in table] for table in first] for turn in range(ring)]


def _transversal(tables: int, size: int, rounds: int) -> Design:
    """Players stand in a grid of `size` columns, and a round's tables are the lines of one slope.

    Two lines cross only once, provided that `tables` is the order of a finite field.
    """
    is_prime = all(tables % divisor for divisor in range(2, math.isqrt(tables) + 1))
    if tables < size or not (is_prime or tables in _REDUCTIONS):
        return []
    design = [
        [
            [column * tables + _line(slope, column, row, tables) for column in range(size)]
            for row in range(tables)
        ]
        for slope in range(min(tables, rounds))
    ]
    if tables == size < rounds:
        design.append([[column * size + row for row in range(size)] for column in range(size)])
    return design


def _line(slope: int, x: int, intercept: int, order: int) -> int:
    """slope * x + intercept in a finite field, whose numbers' digits are polynomials' terms."""
    if order not in _REDUCTIONS:
        return (slope * x + intercept) % order
    prime, reduction = _REDUCTIONS[order]
    units = [prime**power for power in range(len(reduction))]
    total = [intercept // unit for unit in units]
    term = [x // unit for unit in units]
    for unit in units:
        total = [old + slope // unit * new for old, new in zip(total, term, strict=True)]
        term = [low + term[-1] * high for low, high in zip([0, *term[:-1]], reduction, strict=True)]
    return sum(digit % prime * unit for digit, unit in zip(total, units, strict=True))
