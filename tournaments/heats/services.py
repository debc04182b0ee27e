"""Bringing the best of a heat or of a season into a final, and following later corrections."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from tournaments.entrants.links import renew_link
from tournaments.entrants.services import Entry, add_entrants, remove_entrant, update_entrant
from tournaments.heats.selectors import Qualifier, Qualifying, qualifying_for
from tournaments.models import Entrant, EntrantPlayer, Feeder, Season, Tournament, User
from tournaments.names.printable import printable
from tournaments.play.attendance.services import withdraw
from tournaments.play.entrant_cards import card_of, entrant_cards, team_size
from tournaments.play.feeders import stopped_at
from tournaments.play.matches.cards import matches_of
from tournaments.players.services import PlayerChoice
from tournaments.web.jobs import request_rating, wait_for
from tournaments.web.refusals import Conflict, Refusal
from tournaments.web.writing import audit, changing, touch_linked

MOST_PLACES = 5000


def find_source(
    final: Tournament, *, tournament: str = "", season: str = ""
) -> Tournament | Season:
    """One of the club's other tournaments, or one of its seasons."""
    if bool(tournament) == bool(season):
        raise Refusal.because("invalid", _("Give either a tournament or a season."))
    if season:
        if found := final.club.seasons.filter(pk=printable(season)).first():
            return found
        raise Refusal.because("unknown-season", _("This club has no such season."), field="season")
    others = Tournament.objects.live().filter(club=final.club_id).exclude(pk=final.pk)
    if heat := others.filter(pk=printable(tournament)).first():
        return heat
    message = _("Choose another of this club's tournaments.")
    raise Refusal.because("unknown-tournament", message, field="tournament")


def bring_in(
    final: Tournament,
    sources: Sequence[Tournament | Season],
    places: int | None,
    *,
    actor: User | None,
) -> list[Entrant]:
    """Enter those ranked that high in each, unless they were brought in before.

    Without `places`, each heat sends as many as it stopped at.
    """
    stops = stopped_at([one for one in sources if isinstance(one, Tournament)])
    if places is None and (unknown := [one for one in sources if one.pk not in stops]):
        message = _("Say how many go through from “%(name)s”.") % {"name": unknown[0]}
        raise Refusal.because("required", message, field="places")
    if places is not None and not 1 <= places <= MOST_PLACES:
        message = _("Give a number of places from 1 to %(most)d.") % {"most": MOST_PLACES}
        raise Refusal.because("invalid", message, field="places")
    for source in sources:  # a heat that has just been closed or corrected is still being ranked
        if isinstance(source, Tournament):
            wait_for(source)
    added = []
    with changing(final.pk) as final:
        for source in sources:
            heat, season = (None, source) if isinstance(source, Season) else (source, None)
            feeder, _new = final.feeders.update_or_create(
                heat=heat, season=season, defaults={"places": places or stops[source.pk]}
            )
            now = Qualifying(Feeder.objects.get(pk=feeder.pk))
            _check_source(now)
            added += _enter(final, now.gained, actor)
            _remember(now, [*now.brought, *now.gained])
        touch_linked(final)
        request_rating(final.club_id)  # a heat gives no title
    return added


def follow_changes(final: Tournament, *, actor: User | None) -> None:
    """Those who qualify now take the places of those who no longer do."""
    with changing(final.pk) as final:
        every = qualifying_for(final)
        qualified = {one.team for now in every for one in now.qualified}
        cards = entrant_cards(final).values()
        staying = {card.id for card in cards if frozenset(p.id for p in card.players) in qualified}
        for now in every:
            found = dict.fromkeys(map(now.entrant_of, now.lost))
            leaving = [one for one in found if one and one.pk not in staying and not one.withdrawn]
            # Someone who was drawn into a team with a leaver is entered again.
            partners = [one for one in now.qualified if leaving and now.entrant_of(one) in leaving]
            _exchange(final, leaving, [*now.gained, *partners], actor)
            _remember(now, now.qualified)


def keep_field(final: Tournament, *, actor: User | None) -> None:
    """Take note of who qualifies now, and leave the final's entrants as they are."""
    with changing(final.pk) as final:
        for now in qualifying_for(final):
            if now.has_changed:
                _remember(now, now.qualified)
                audit(final, actor, "qualifiers-kept")


def unlink(final: Tournament, feeder: str, *, actor: User | None) -> None:
    """Those who were brought in stay."""
    with changing(final.pk) as final:
        touch_linked(final)
        if final.feeders.filter(pk=printable(feeder)).delete()[0]:
            audit(final, actor, "feeder-unlinked")
            request_rating(final.club_id)


def _check_source(now: Qualifying) -> None:
    name, season = {"name": now.feeder.source}, now.feeder.season
    if not now.is_settled:
        name = {"name": next(iter(now.reopened), now.feeder.source)}
        message = _("“%(name)s” is not finished, so nobody has qualified from it yet.")
        raise Conflict.because("not-finished", message % name)
    if season and season.ranked_by == Season.RankedBy.AFFILIATION:
        message = _("“%(name)s” ranks clubs or districts, and not players or pairs.")
        raise Conflict.because("ranks-clubs", message % name)
    if not now.qualified:
        raise Conflict.because("no-qualifiers", _("Nobody is ranked in “%(name)s” yet.") % name)
    size = team_size(now.feeder.final)
    if any(len(one.players) not in (1, size) for one in now.qualified):
        message = _("The teams of “%(name)s” are not of the size that plays here.")
        raise Conflict.because("team-size", message % name)


def _remember(now: Qualifying, qualifiers: Iterable[Qualifier]) -> None:
    now.feeder.brought = [list(one.players) for one in qualifiers]
    now.feeder.save(update_fields=["brought"])


def _free(
    final: Tournament, qualifiers: Iterable[Qualifier], leaving: Sequence[Entrant] = ()
) -> list[Qualifier]:
    """Nobody plays in two teams, so the better placed comes. Nobody anonymised is entered."""
    entered = EntrantPlayer.objects.filter(tournament=final).exclude(entrant__in=leaving)
    taken = set(entered.values_list("player", flat=True))
    taken.update(final.club.players.filter(anonymous=True).values_list("pk", flat=True))
    free = []
    for one in qualifiers:
        if taken.isdisjoint(one.players):
            taken.update(one.players)
            free.append(one)
    return free


def _enter(final: Tournament, qualifiers: list[Qualifier], actor: User | None) -> list[Entrant]:
    """A lone player in a final of teams waits to be drawn into one."""
    size = team_size(final)
    entries = [
        Entry(
            _choices(one), one.team_name, alone=len(one.players) < size, affiliation=one.affiliation
        )
        for one in _free(final, qualifiers)
    ]
    return add_entrants(final, entries, actor=actor) if entries else []


def _choices(qualifier: Qualifier) -> list[PlayerChoice]:
    return [PlayerChoice(id=pk) for pk in qualifier.players]


def _exchange(
    final: Tournament, leaving: list[Entrant], gained: list[Qualifier], actor: User | None
) -> None:
    """After the draw a newcomer takes over a leaver's place in it, so the draw stands."""
    played = matches_of(final).filter(result__games__0__isnull=False)
    coming = _free(final, gained, leaving)
    for entrant in leaving:
        if played.filter(slots__entrant=entrant).exists():
            message = _("%(name)s has already played in the final. Clear those results first.")
            raise Conflict.because("already-played", message % {"name": card_of(entrant)})
        if not entrant.seeds.exists():
            remove_entrant(entrant, actor=actor)
        elif heir := next(iter(_free(final, coming, [entrant])), None):
            coming.remove(heir)
            details = {"name": heir.team_name, "affiliation": heir.affiliation}
            update_entrant(
                entrant,
                players=_choices(heir),
                paid=False,
                amount_paid=None,
                checked_in=False,
                actor=actor,
                **details,
            )
            renew_link(entrant, actor=actor)
        else:
            withdraw(entrant, actor=actor)
    _enter(final, coming, actor)
