"""What the public pages show, arranged as a player looks for it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import (
    Case,
    Count,
    Max,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
    When,
)
from django.db.models.functions import Concat

from tournaments.models import Club, Draw, Match, RatingRun, Round, Tournament
from tournaments.selectors.matches import MatchCard, match_cards, matches_of, open_matches

# A page of matches holds every round up to this many matches, and one round beyond it.
MATCHES_ON_A_PAGE = 300


@dataclass(frozen=True)
class RoundOfPlay:
    name: str
    round: Round
    cards: list[MatchCard]
    draw_id: str | None  # the draw that began with this round

    @property
    def over(self) -> bool:
        return all(card.match.state == Match.State.DONE for card in self.cards)


def in_play_first(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Then those to come, then the finished ones. The newest leads each kind."""
    kind = Case(
        When(state=Tournament.State.RUNNING, then=0),
        When(state=Tournament.State.DRAFT, then=1),
        default=2,
    )
    return tournaments.order_by(kind, "-created_at", "id")


def with_entrant_counts(page: Any, counted: Q | None = None) -> QuerySet[Tournament]:
    """Takes a slice of `in_play_first`, so that no other tournament's entrants are counted."""
    shown = in_play_first(Tournament.objects.filter(pk__in=page))
    return shown.annotate(entrant_count=Count("entrants", filter=counted))


def clubs_with_activity() -> QuerySet[Club]:
    """Each with figures, of which one moves whenever the club's public pages would.

    Finished tournaments are not added up: the job that follows a change to one renews `wanted`.
    """
    own, finished = Tournament.objects.filter(club=OuterRef("pk")), Tournament.State.FINISHED
    changing = own.listed().exclude(state=finished) | own.pending().filter(state=finished)
    together = changing.order_by().values("club")
    run = RatingRun.objects.filter(club=OuterRef("pk")).values(both=Concat("wanted", "stamp"))
    return Club.objects.annotate(
        versions=Subquery(together.annotate(all=Sum("version")).values("all")),
        tournament_count=Subquery(together.annotate(all=Count("pk")).values("all")),
        last_change=Subquery(together.annotate(all=Max("synced_at")).values("all")),
        last_event=Concat("edition", Subquery(run)),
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


def draw_in_review(tournament: Tournament) -> bool:
    return Round.objects.filter(stage__tournament=tournament, published=False).exists()


def rounds_to_show(tournament: Tournament, chosen: str | None) -> tuple[list[Round], list[Round]]:
    """All the published rounds, and those for one page: all, the chosen one or the current one."""
    unfinished = Count("matches", filter=~Q(matches__state=Match.State.DONE))
    rounds = list(
        Round.objects.filter(stage__tournament=tournament, published=True)
        .select_related("stage")
        .annotate(size=Count("matches"), unfinished=unfinished)
        .order_by("stage__number", "number")
    )
    if chosen:
        shown = [round_ for round_ in rounds if round_.pk == chosen]
    elif sum(round_.size for round_ in rounds) > MATCHES_ON_A_PAGE:
        shown = [next((round_ for round_ in rounds if round_.unfinished), rounds[-1])]
    else:
        shown = rounds
    return list(rounds), list(shown)


def rounds_of_play(tournament: Tournament, rounds: Sequence[Round]) -> list[RoundOfPlay]:
    """Brackets share the stage's rounds, but each stands under its own name."""
    named = defaultdict(list)
    for card in match_cards(tournament, matches_of(tournament).filter(round__in=rounds)):
        if card.match.outcome != Match.Outcome.NOT_NEEDED:
            named[card.round_name, card.match.round].append(card)
    stored = Draw.objects.filter(stage__tournament=tournament).order_by("created_at")
    draws = {
        (stage, number): pk for stage, number, pk in stored.values_list("stage", "round", "pk")
    }
    return [
        RoundOfPlay(
            name, round_, sorted(cards, key=_is_bye), draws.get((round_.stage_id, round_.number))
        )
        for (name, round_), cards in named.items()
    ]


def _is_bye(card: MatchCard) -> bool:
    return card.match.outcome == Match.Outcome.BYE
