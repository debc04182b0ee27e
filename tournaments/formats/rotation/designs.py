"""Plans known to repeat nothing, for the fields that are too tight for a search to be sure of."""

import math

# x**degree in terms of the lower powers, for the finite fields that are not prime.
_REDUCTIONS = {4: (2, [1, 1]), 8: (2, [1, 1, 0]), 9: (3, [2, 0]), 16: (2, [1, 1, 0, 0])}


def transversal_design(tables: int, size: int, rounds: int) -> list[list[list[int]]]:
    """Up to `rounds` rounds in which no two meet twice, if `tables` is a finite field's order.

    Players stand in a grid of `size` columns. A round's tables are the lines of one slope, and
    two lines of different slopes cross only once.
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
