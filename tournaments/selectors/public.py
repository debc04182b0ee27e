"""What the public pages show, arranged as a player looks for it."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Max, Q, QuerySet, Sum

from tournaments.models import Club, Match, Round, Stage, Tournament
from tournaments.selectors.matches import MatchCard, match_cards, open_matches
from tournaments.selectors.standings import Line, standings_lines


@dataclass(frozen=True)
class RoundOfPlay:
    name: str
    round: Round
    cards: list[MatchCard]

    @property
    def over(self) -> bool:
        return all(card.match.state == Match.State.DONE for card in self.cards)


@dataclass(frozen=True)
class GroupTable:
    stage: Stage
    group: int | None
    lines: list[Line]

    @property
    def has_draws(self) -> bool:
        return any(line.row["draws"] for line in self.lines)

    @property
    def has_credits(self) -> bool:
        return any(line.row["credited"] for line in self.lines)


def club_tournaments(club: Club) -> QuerySet[Tournament]:
    playing = Count("entrants", filter=Q(entrants__withdrawn=False))
    listed = Tournament.objects.listed().filter(club=club)
    return listed.annotate(entrant_count=playing).order_by("-created_at", "id")


def clubs_with_activity() -> QuerySet[Club]:
    """Each with figures, of which at least one moves whenever a tournament of its own does."""
    return Club.objects.annotate(
        versions=Sum("tournaments__version") + Sum("tournaments__synced_version"),
        tournament_count=Count("tournaments"),
        last_change=Max("tournaments__changed_at"),
    )


def tables_in_play(tournament: Tournament) -> list[MatchCard]:
    cards = match_cards(tournament, open_matches(tournament).exclude(state=Match.State.WAITING))
    return sorted(cards, key=lambda card: card.match.table or 0)


def next_matches(tournament: Tournament) -> list[MatchCard]:
    """Each entrant's first match that has yet to be called to a table."""
    matches = open_matches(tournament)
    called = matches.exclude(state=Match.State.WAITING).aggregate(last=Max("round__number"))
    soon = matches.filter(state=Match.State.WAITING, round__number__lte=(called["last"] or 0) + 1)
    seen: set[str] = set()
    cards = []
    for card in match_cards(tournament, soon):
        entrants = {slot.entrant_id for slot in card.slots if slot.entrant_id}
        if entrants - seen:
            cards.append(card)
        seen |= entrants
    return cards


def rounds_of_play(tournament: Tournament) -> list[RoundOfPlay]:
    """The third-place match shares a round with the final, but stands under its own name."""
    rounds = defaultdict(list)
    for card in match_cards(tournament):
        if card.match.outcome != Match.Outcome.NOT_NEEDED:
            rounds[card.round_name, card.match.round].append(card)
    return [
        RoundOfPlay(name, round_, sorted(cards, key=_is_bye))
        for (name, round_), cards in rounds.items()
    ]


def group_tables(tournament: Tournament) -> list[GroupTable]:
    """A table for each group of each stage that has been drawn."""
    lines = standings_lines(tournament)
    groups = defaultdict(list)
    for stage in tournament.stages.all():
        for line in lines.get(stage.number, []):
            groups[stage, line.row["group"]].append(line)
    return [GroupTable(stage, group, own) for (stage, group), own in groups.items()]


def _is_bye(card: MatchCard) -> bool:
    return card.match.outcome == Match.Outcome.BYE
