"""A tournament's matches as its public pages arrange them: at the tables, next, or by round."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Max, Q

from tournaments.models import Draw, Match, Round, Tournament
from tournaments.play.conduct import conduct_of
from tournaments.play.matches.cards import MatchCard, by_the_hour, matches_of, open_matches
from tournaments.play.matches.dates import DATED, Turn, turns
from tournaments.play.matches.stored import backdrop, shown_cards, stamped_cards
from tournaments.play.stages import rounds_of

# A page of matches holds every round up to this many matches, and one round beyond it.
MATCHES_ON_A_PAGE = 300
CALLED = (Match.State.READY, Match.State.PLAYING)


@dataclass(frozen=True)
class RoundOfPlay:
    name: str
    round: Round
    cards: list[MatchCard]
    draw_id: str | None  # the draw that began with this round

    @property
    def over(self) -> bool:
        return all(card.match.state == Match.State.DONE for card in self.cards)


def tables_in_play(tournament: Tournament) -> list[MatchCard]:
    cards = shown_cards(tournament, open_matches(tournament).exclude(state=Match.State.WAITING))
    return sorted(cards, key=lambda card: (card.turn, card.match.table or 0))


def next_matches(tournament: Tournament) -> list[MatchCard]:
    """Each entrant's first match that has yet to be called to a table."""
    matches = open_matches(tournament)
    waiting = matches.filter(state=Match.State.WAITING)
    facts = matches.aggregate(
        last=Max("round__number", filter=Q(state__in=CALLED)), dated=Count("pk", filter=DATED)
    )
    if facts["dated"]:
        turn = defaultdict(Turn, turns(tournament))
        stamps = sorted(waiting.values_list("pk", "stamp"), key=lambda row: turn[row[0]])
        soon = stamped_cards(tournament, stamps[:MATCHES_ON_A_PAGE])
    else:
        soon = shown_cards(tournament, waiting.filter(round__number__lte=(facts["last"] or 0) + 1))
    seen: set[str] = set()
    cards = []
    for card in soon:
        entrants = {slot.entrant_id for slot in card.slots if slot.entrant_id}
        if entrants - seen:
            cards.append(card)
        seen |= entrants
    return cards


def draw_in_review(tournament: Tournament) -> bool:
    if tournament.state == Tournament.State.FINISHED:
        return False
    return any(stage.drawn > stage.published for stage in backdrop(tournament).stages)


def rounds_to_show(tournament: Tournament, chosen: str | None) -> tuple[list[Round], list[Round]]:
    """All the published rounds, and those for one page: all, the chosen one or the current one."""
    unfinished = ~Q(matches__state=Match.State.DONE)
    moved = Q(matches__starts_at__isnull=False) | Q(matches__to_be_arranged=True)
    rounds = list(
        rounds_of(tournament).annotate(
            size=Count("matches"),
            unfinished=Count("matches", filter=unfinished),
            moved=Count("matches", filter=moved),
        )
    )
    if chosen:
        shown = [round_ for round_ in rounds if round_.pk == chosen]
    elif sum(round_.size for round_ in rounds) > MATCHES_ON_A_PAGE:
        shown = [next((round_ for round_ in rounds if round_.unfinished), rounds[-1])]
        if (shown[0].starts_at or shown[0].moved) and (first := first_to_play(tournament)):
            shown = [round_ for round_ in rounds if round_.pk == first.round_id] or shown
    else:
        shown = rounds
    return list(rounds), list(shown)


def rounds_of_play(tournament: Tournament, rounds: Sequence[Round]) -> list[RoundOfPlay]:
    """Brackets share the stage's rounds, but each stands under its own name."""
    named = defaultdict(list)
    for card in shown_cards(tournament, matches_of(tournament).filter(round__in=rounds)):
        if card.match.outcome != Match.Outcome.NOT_NEEDED:
            named[card.round_name, card.match.round].append(card)
    by_lot = [round_.stage_id for round_ in rounds if conduct_of(round_.stage).by_lot]
    stored = Draw.objects.filter(stage__in=set(by_lot)).order_by("created_at")
    draws = {
        (stage, number): pk for stage, number, pk in stored.values_list("stage", "round", "pk")
    }
    return [
        RoundOfPlay(name, round_, by_the_hour(cards), draws.get((round_.stage_id, round_.number)))
        for (name, round_), cards in named.items()
    ]


def first_to_play(tournament: Tournament) -> Match | None:
    matches = open_matches(tournament)
    first = matches.select_related("round").first()
    if not (first and (first.starts_at or first.round.starts_at or first.to_be_arranged)):
        return first
    turn = defaultdict(Turn, turns(tournament))
    in_order = matches.values_list("pk", flat=True)
    return matches.filter(pk=min(in_order, key=turn.__getitem__, default="")).first()


def current_matches(tournament: Tournament) -> list[MatchCard]:
    """The round whose turn it is, or else the last, and any match called ahead of it."""
    matches = matches_of(tournament)
    marker = first_to_play(tournament) or matches.last()
    if marker is None:
        return []
    current = matches.filter(Q(round=marker.round_id) | Q(state__in=CALLED))
    return shown_cards(tournament, current.exclude(outcome=Match.Outcome.NOT_NEEDED))
