"""Which formats fit an evening, and how long each takes. The manual gives the method."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from scoring.card_games import BRISCOLA, CARD_GAMES
from tournaments.formats.format import Format
from tournaments.formats.registry import FORMATS
from tournaments.formats.schemes import Length, Options, Scheme


@dataclass(frozen=True, slots=True)
class Evening:
    variant: str
    entrants: int
    tables: int
    minutes: int
    alone: bool = False  # in pairs: the entrants are people, who change partner each round
    game: str = BRISCOLA.name

    @property
    def formats(self) -> list[Format]:
        """Those that suit it. `alone` is ignored in a variant where nobody changes partner."""
        suited = [one for one in FORMATS.values() if self.variant in one.variants]
        return [one for one in suited if one.changes_partners == self.alone] or suited

    @property
    def entrants_at_a_table(self) -> int:
        return self.formats[0].table_size(self.variant)


@dataclass(frozen=True, slots=True)
class Proposal:
    scheme: Scheme
    minutes: int

    @property
    def stages(self) -> list[Options]:
        return [{**stage, **self.scheme.length.options()} for stage in self.scheme.stages]


@dataclass(frozen=True, slots=True)
class Remedies:
    """Each of these changes is enough by itself. None where no number would do."""

    minutes: int
    tables: int | None
    entrants: int | None


def propose(evening: Evening) -> list[Proposal]:
    """The best scheme of each kind that fits: most games for whoever plays least, then soonest.

    The game's own comes first, and then those that bars usually play.
    """
    fitting = [found for found in _timed(evening) if found.minutes <= evening.minutes]
    fitting.sort(key=lambda found: (-_games_for_the_idlest(found.scheme), found.minutes))
    best: dict[str, Proposal] = {}
    for proposal in fitting:
        best.setdefault(proposal.scheme.kind, proposal)
    return sorted(
        best.values(), key=lambda found: (not found.scheme.game, not found.scheme.familiar)
    )


def heats_needed(evening: Evening) -> int | None:
    """Over how many such evenings a field that does not fit could play heats."""
    most = remedies(evening).entrants if evening.entrants > evening.entrants_at_a_table else None
    return ceil(evening.entrants / most) if most else None


def remedies(evening: Evening) -> Remedies:
    """For an evening that nothing fits, though it has entrants enough for a table."""
    more_tables = range(evening.tables + 1, evening.entrants + 1)
    fewer_entrants = range(evening.entrants - 1, evening.entrants_at_a_table - 1, -1)
    return Remedies(
        minutes=min(found.minutes for found in _timed(evening)),
        tables=_first_to_fit([replace(evening, tables=n) for n in more_tables], more_tables),
        entrants=_first_to_fit(
            [replace(evening, entrants=n) for n in fewer_entrants], fewer_entrants
        ),
    )


def _first_to_fit(evenings: list[Evening], numbers: range) -> int | None:
    index = bisect_left(evenings, True, key=lambda evening: bool(propose(evening)))
    return numbers[index] if index < len(numbers) else None


def _games_for_the_idlest(scheme: Scheme) -> float:
    return scheme.fewest_matches * scheme.length.slowest_of(1)


def _timed(evening: Evening) -> Iterator[Proposal]:
    entrants, size = evening.entrants, evening.entrants_at_a_table
    if entrants < size:
        return
    game = CARD_GAMES[evening.game]
    schemes = [scheme for format_ in evening.formats for scheme in format_.schemes(entrants, size)]
    schemes = [scheme for scheme in schemes if scheme.game in ("", game.name)]
    if deals := game.usual_deals:  # its matches are never a best of
        lengths = [Length(number, fixed=True) for number in (deals - 1, deals, deals + 1)]
        shortest = (scheme for scheme in schemes if scheme.length.games == 1)
        schemes = [replace(scheme, length=length) for scheme in shortest for length in lengths]
    for scheme in schemes:
        yield Proposal(scheme, scheme.minutes(evening.tables, game.minutes))
