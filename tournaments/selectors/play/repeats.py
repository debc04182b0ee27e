"""What a round repeats of those before it, which a draw avoids and a swap may not."""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from tournaments.formats.rotation import Seating
from tournaments.models import Stage
from tournaments.selectors.play.draws import past_seatings
from tournaments.selectors.setup.entrants import entrant_cards
from tournaments.wording.reasons import Reason


def repeats_in_last_round(stage: Stage) -> list[Reason]:
    """Second byes, and rematches in a Swiss or repeated partners in a baraonda."""
    if stage.is_bracket or not stage.is_round_by_round:
        return []
    *earlier, last = past_seatings(stage)
    cards = entrant_cards(stage.tournament)
    names = {seed.number: cards[pk].name for seed in stage.seeds.all() if (pk := seed.entrant_id)}
    rests = Counter(seed for seating in earlier for seed in seating.resting)
    fewest = min(rests[seed] for seed in last.players)
    if stage.traits.pairs_by_score:
        again = _("%(name)s has already had a bye.")
        together = _("%(one)s and %(other)s have already played each other.")
    else:
        again = _("%(name)s has already sat out a round.")
        together = _("%(one)s and %(other)s have already been partners.")
    met = set(_pairs(stage, earlier))
    return [
        Reason("second-bye", again % {"name": names[seed]}, {"seeds": (seed,)})
        for seed in last.resting
        if rests[seed] > fewest
    ] + [
        Reason("repeat", together % {"one": names[a], "other": names[b]}, {"seeds": (a, b)})
        for a, b in _pairs(stage, [last])
        if (a, b) in met
    ]


def _pairs(stage: Stage, seatings: Iterable[Seating]) -> Iterator[tuple[int, ...]]:
    for table in (table for seating in seatings for table in seating.tables):
        if stage.traits.changes_partners:
            yield from (tuple(sorted(table[side::2])) for side in (0, 1))
        elif stage.traits.pairs_by_score:
            yield tuple(sorted(table))
