"""Who has qualified for a final from its heats or a season, and how that has changed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b

from django.db.models import Q, QuerySet

from tournaments.models import (
    Entrant,
    EntrantPlayer,
    Evening,
    Feeder,
    MergedPlayer,
    Season,
    Tournament,
)
from tournaments.play.entrant_cards import entrant_cards
from tournaments.play.feeders import live_feeders
from tournaments.play.ranking.rows import stored_rows
from tournaments.seasons.selectors import counted_evenings, reopened_evenings, season_table

Team = frozenset[str]  # players' ids


@dataclass(frozen=True)
class Qualifier:
    players: tuple[str, ...]
    rank: int | None = None  # None for one who no longer qualifies
    team_name: str = ""
    affiliation: str = ""
    name: str = ""  # as it is shown

    @property
    def team(self) -> Team:
        return frozenset(self.players)


@dataclass(frozen=True)
class Qualifying:
    """One feeder as things stand, beside what was brought in from it."""

    feeder: Feeder

    @cached_property
    def reopened(self) -> list[Tournament]:
        """The heat, or those of the season's evenings, that a correction has put back in play."""
        heat, season = self.feeder.heat, self.feeder.season
        if season is None:
            return [heat] if heat and heat.state != Tournament.State.FINISHED else []
        return list(reopened_evenings(season).exclude(pk=self.feeder.final_id))

    @property
    def is_reopened(self) -> bool:
        return bool(self.reopened)

    @property
    def is_settled(self) -> bool:
        """What is back in play, or still being ranked, has no qualifiers to compare."""
        return not (self.reopened or (self.feeder.heat and self.feeder.heat.pending))

    @cached_property
    def qualified(self) -> list[Qualifier]:
        """Best first. All who share the last place come."""
        if not self.is_settled:
            return self.brought
        heat, season = self.feeder.heat, self.feeder.season
        if season:
            return self._named(_from_season(season, self.feeder))
        return self._named(_from_heat(heat, self.feeder.places)) if heat else []

    @cached_property
    def brought(self) -> list[Qualifier]:
        teams = [tuple(map(self.today, team)) for team in self.feeder.brought]
        return self._named(map(Qualifier, teams))

    @cached_property
    def gained(self) -> list[Qualifier]:
        return _without(self.qualified, self.brought)

    @cached_property
    def lost(self) -> list[Qualifier]:
        return _without(self.brought, self.qualified)

    @property
    def has_changed(self) -> bool:
        return bool(self.gained or self.lost)

    @property
    def lines(self) -> list[tuple[Qualifier, bool]]:
        """Each qualifier, and whether they are in the final."""
        return [(one, self.entrant_of(one) is not None) for one in self.qualified]

    def entrant_of(self, qualifier: Qualifier) -> Entrant | None:
        """Their entry in the final, even if a substitute has since taken a place in it."""
        entrants = self._entrants
        found = (entrant for players, entrant in entrants if qualifier.team <= players)
        return next(found, None)

    def today(self, player: str) -> str:
        """The player's id, after any merge."""
        return self._merged.get(player, player)

    @cached_property
    def _entrants(self) -> list[tuple[Team, Entrant]]:
        entrants = list(self.feeder.final.entrants.prefetch_related("members"))
        now = [frozenset(member.player_id for member in one.members.all()) for one in entrants]
        ever = [
            team.union(map(self.today, one.former_players))
            for team, one in zip(now, entrants, strict=True)
        ]
        return list(zip(now + ever, entrants * 2, strict=True))

    @cached_property
    def _merged(self) -> dict[str, str]:
        merged = MergedPlayer.objects.filter(player__club=self.feeder.final.club_id)
        return dict(merged.values_list("pk", "player"))

    def _named(self, qualifiers: Iterable[Qualifier]) -> list[Qualifier]:
        listed = list(qualifiers)
        players = self.feeder.final.club.players.in_bulk({pk for q in listed for pk in q.players})
        return [
            replace(one, name=one.team_name or " / ".join(players[pk].name for pk in one.players))
            for one in listed
            if players.keys() >= one.team
        ]


def qualifying_for(final: Tournament) -> list[Qualifying]:
    return list(map(Qualifying, live_feeders().filter(final=final)))


def changed_qualifying(tournament: Tournament) -> list[Qualifying]:
    """Those that have changed, or may be about to."""
    every = map(Qualifying, _open_links(tournament))
    return [one for one in every if one.has_changed or one.reopened]


def qualifying_stamp(tournament: Tournament) -> str:
    """Differs whenever `changed_qualifying` may, although the tournament itself is unchanged."""
    facts: list[object] = []
    for feeder in _open_links(tournament):
        final, heat = feeder.final, feeder.heat
        facts += [feeder.pk, final.edition, final.club.edition]
        if heat:
            facts += [heat.state, heat.edition, heat.pending, heat.synced_version]
        else:
            evenings = Tournament.objects.filter(evening__season=feeder.season_id)
            counted = evenings.filter(Q(state=Tournament.State.FINISHED) | Q(reopened=True))
            facts += counted.values_list("pk", "state", "edition", "synced_version")
    return blake2b(repr(facts).encode(), digest_size=8).hexdigest() if facts else ""


def _open_links(tournament: Tournament) -> QuerySet[Feeder]:
    """Those of the finals still to be finished that it is, or that it feeds."""
    seasons = Evening.objects.filter(tournament=tournament).values("season")
    linked = Q(final=tournament) | Q(heat=tournament) | Q(season__in=seasons)
    return live_feeders().filter(linked).exclude(final__state=Tournament.State.FINISHED)


def _without(qualifiers: list[Qualifier], others: list[Qualifier]) -> list[Qualifier]:
    teams = {one.team for one in others}
    return [one for one in qualifiers if one.team not in teams]


def _from_heat(heat: Tournament, places: int) -> list[Qualifier]:
    ranks = {row["entrant"]: row["rank"] for row in stored_rows(heat) if row["rank"] <= places}
    cards = entrant_cards(heat, ranks)
    return [
        Qualifier(tuple(one.id for one in card.players), rank, card.team_name, card.affiliation)
        for pk, rank in ranks.items()
        if (card := cards.get(pk)) and not card.withdrawn
    ]


def _from_season(season: Season, feeder: Feeder) -> list[Qualifier]:
    """A team has the name and the club that it last played under. The final itself is left out."""
    lines = season_table(season, without=feeder.final_id).lines
    ranks = {
        tuple(player.id for player in line.players): line.rank
        for line in lines
        if line.players and line.rank <= feeder.places
    }
    order = {pk: n for n, pk in enumerate(counted_evenings(season).values_list("pk", flat=True))}
    members = EntrantPlayer.objects.filter(
        tournament__in=order, player__in={pk for team in ranks for pk in team}
    )
    teams: dict[Entrant, set[str]] = {}
    for member in sorted(members.select_related("entrant"), key=lambda m: order[m.tournament_id]):
        teams.setdefault(member.entrant, set()).add(member.player_id)
    latest = {frozenset(team): entrant for entrant, team in teams.items()}
    together = season.ranked_by == Season.RankedBy.PAIR
    return [
        Qualifier(players, rank, last.name if together else "", last.affiliation)
        for players, rank in ranks.items()
        for last in [latest.get(frozenset(players), Entrant())]
    ]
