"""What a regulation says beyond its stages: how districts win, and how heats lead to a final."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Stage, Tournament
from tournaments.play.feeders import live_feeders, public_feeders
from tournaments.play.stages import in_one_table


def district_sentences(tournament: Tournament, stages: Sequence[Stage]) -> Iterator[str]:
    if not tournament.districts_compete:
        return
    yield _(
        "Each club or district has the points of all its entrants, added up, and the best total"
        " wins the tournament."
    )
    if not in_one_table(stages):
        yield _("Every stage that is ranked by points counts, and a knockout adds nothing.")
    yield _("A penalty or a bonus that is given to it changes its total alone.")
    yield _("Those that end level share the place.")
    if tournament.place_prizes:
        yield _("The prizes by place go to the clubs or districts.")


def heat_sentences(tournament: Tournament, stages: Sequence[Stage]) -> Iterator[str]:
    """It names only a heat or a final that the public can find."""
    links, named = [], set()
    if not tournament._state.adding:
        links = list(live_feeders().filter(heat=tournament.pk))
        for link in public_feeders(tournament):
            named.add(link.pk)
            if link.final_id == tournament.pk:
                yield ngettext(
                    "First place in “%(name)s” qualifies for this tournament.",
                    "The best %(count)s of “%(name)s” qualify for this tournament.",
                    link.places,
                ) % {"count": link.places, "name": link.source}
    for link in links:
        if link.pk in named:
            yield ngettext(
                "First place goes through to “%(name)s”.",
                "The best %(count)s go through to “%(name)s”.",
                link.places,
            ) % {"count": link.places, "name": link.final}
        else:
            yield _to_the_final(link.places)
    if links or named:
        yield _("If several share the last qualifying place, they all go through.")
    if not links and stages[-1].survivors > 1:
        yield _to_the_final(stages[-1].survivors)


def _to_the_final(places: int) -> str:
    return ngettext(
        "First place goes through to the final.",
        "The best %(count)s go through to the final.",
        places,
    ) % {"count": places}
