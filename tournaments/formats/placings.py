"""Placings: an evening of which only the finishing order is known. Nothing is drawn."""

from scoring.variants import VARIANTS
from tournaments.formats.format import Format

FORMAT = Format(
    name="placings",
    variants=tuple(VARIANTS),
    options=(),
    algorithms=(),
    lineups=(),
    stands_alone=True,
)
