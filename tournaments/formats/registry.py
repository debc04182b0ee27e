"""Every format, by name, in the order in which they are offered."""

from random import Random

from tournaments.formats import (
    baraonda,
    calendar,
    danese,
    double_knockout,
    drawn,
    drawn_tables,
    knockout,
    mitchell,
    placings,
    round_robin,
    swiss,
)
from tournaments.formats.draws import DrawRequest, DrawResult
from tournaments.formats.format import Format

FORMATS: dict[str, Format] = {
    module.FORMAT.name: module.FORMAT
    for module in (
        knockout,
        double_knockout,
        round_robin,
        drawn,
        calendar,
        swiss,
        mitchell,
        danese,
        baraonda,
        drawn_tables,
        placings,
    )
}


def draw(request: DrawRequest) -> DrawResult:
    """The same request always gives the same result."""
    algorithm = FORMATS[request.format].algorithms[request.algorithm - 1]
    return algorithm(request, Random(request.random_seed))
