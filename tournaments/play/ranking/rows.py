"""The stored standings, with names and explanations."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import takewhile
from operator import attrgetter
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.template.defaultfilters import floatformat

from tournaments.models import Adjustment, Entrant, Stage, Standings, Tournament
from tournaments.play.entrant_cards import EntrantCard, entrant_cards
from tournaments.play.till import takings_to_share
from tournaments.play.words.money import prize_won
from tournaments.play.words.standings import OUTLOOKS, UNDECIDED, WITHDRAWN, Mark, adjusted
from tournaments.play.words.tiebreaks import explain
from tournaments.web.rule_words import with_minus
from tournaments.web.veils import as_shown

PODIUM = 3
GOING_THROUGH = {"qualifies", "at_cut", "across", "outlook", "needs", "places", "extra_places"}
GOING_THROUGH |= {"extra_from"}


@dataclass(frozen=True)
class Prize:
    """It is put into words only when shown, since lines are cached for every language."""

    covered: Sequence[str]  # the prizes of all the places that are shared
    sharers: int
    taken: Decimal | None  # the takings, if prizes are shares of them

    def __str__(self) -> str:
        return prize_won(self.covered, self.sharers, self.taken)


@dataclass
class Line:
    """A row as the pages, paper, the TV, the news and the spreadsheet all show it."""

    entrant: EntrantCard
    row: Mapping[str, Any]  # a `standings.ranking.Row`, with its `group`
    adjustments: Sequence[Adjustment] = ()  # those that are in its score
    prize: Prize | None = None

    @property
    def stamp(self) -> tuple[object, ...]:
        """All that the line shows but its rank and its tie, which move with others' results."""
        return self.entrant, self.prize, {**self.row, "rank": None, "tie": None, "decided_by": None}

    @property
    def rank(self) -> int:
        return int(self.row["rank"])

    @property
    def score(self) -> str:
        return with_minus(floatformat(self.row["score"], "-2"))

    @property
    def known_row(self) -> Mapping[str, Any]:
        """Without the games, if a table handed in its points alone. Chiamata's rows have none."""
        if self.row.get("knows_games", True) or self.row["points_for"] is None:
            return self.row
        return {**self.row, "games_won": None, "games_lost": None}

    @property
    def marks(self) -> list[Mark]:
        held = ((WITHDRAWN, self.entrant.withdrawn), (UNDECIDED, self.row.get("at_cut")))
        return [mark for mark, holds in held if holds] + [
            Mark(adjusted(one)) for one in self.adjustments
        ]

    @property
    def outlook(self) -> Mark | None:
        return OUTLOOKS.get(self.row.get("outlook", ""))

    @property
    def has_medal(self) -> bool:
        return self.rank <= PODIUM and not self.row.get("no_show")

    @property
    def is_rewarded(self) -> bool:
        return self.rank <= PODIUM or self.prize is not None

    @property
    def explanation(self) -> str:
        return explain(self.row)


def stored_rows(tournament: Tournament, stage_number: int = Standings.OVERALL) -> list[Any]:
    tables = tournament.standings.order_by("stage_number").values_list("stage_number", "rows")
    if stage_number != Standings.OVERALL:
        tables = tables.filter(stage_number=stage_number)
    number, rows = next(iter(tables[:1]), (stage_number, []))
    return rows if number == stage_number else _as_placings(rows, number)


def _as_placings(rows: list[Any], stage_number: int) -> list[Any]:
    """The only table of a tournament in play, which is not stored a second time."""
    return [
        {name: row[name] for name in row.keys() - GOING_THROUGH} | {"stage": stage_number}
        for row in rows
    ]


@dataclass(frozen=True)
class Backdrop:
    """What stands behind a tournament's results, and no result changes."""

    tournament: Tournament

    @cached_property
    def entrants(self) -> dict[str, EntrantCard]:
        return entrant_cards(self.tournament)

    @cached_property
    def adjustments(self) -> Mapping[tuple[int, str], list[Adjustment]]:
        """By stage number and entrant. They follow a table that is carried over."""
        found = defaultdict(list)
        for one in shown_adjustments(self.tournament, adjustments_in(self.tournament)):
            if one.stage.has_table:
                later = takewhile(attrgetter("carry_over"), self.stages[one.stage.number :])
                for stage in (one.stage, *later):
                    found[stage.number, one.entrant_id].append(one)
        return found

    @cached_property
    def stages(self) -> list[Any]:
        """Each with how many rounds it has `drawn`, and how many of those are `published`."""
        published = Count("drawn_rounds", filter=Q(drawn_rounds__published=True))
        stages = self.tournament.stages.annotate(drawn=Count("drawn_rounds"), published=published)
        return list(stages.order_by("number"))


def standings_lines(
    tournament: Tournament, table: int = Standings.OVERALL, backdrop: Backdrop | None = None
) -> list[Line]:
    """The placings, or the stage of that number, best first within each group."""
    about, prizes = backdrop or Backdrop(tournament), prizes_won(tournament)
    return [
        Line(
            about.entrants[pk],
            row,
            about.adjustments.get((row.get("stage", table), pk), ()),
            prizes.get(pk),
        )
        for row in stored_rows(tournament, table)
        if (pk := row["entrant"]) in about.entrants
    ]


def prizes_won(tournament: Tournament) -> dict[str, Prize]:
    """By entrant. They win none if their districts do."""
    if not _gives_prizes(tournament) or is_between_districts(tournament):
        return {}
    return prizes_for(tournament, {row["entrant"]: row["rank"] for row in stored_rows(tournament)})


def prizes_for(tournament: Tournament, ranks: Mapping[str, int]) -> dict[str, Prize]:
    """Once it is finished. A shared place covers as many prizes as it has holders."""
    prizes = tournament.place_prizes if _gives_prizes(tournament) else []
    takings = takings_to_share(tournament) if prizes else None
    sharers = Counter(ranks.values())
    last_place = {rank: place for place, rank in enumerate(sorted(ranks.values()), 1)}
    return {
        holder: Prize(covered, sharers[rank], takings.taken if takings else None)
        for holder, rank in ranks.items()
        if (covered := prizes[rank - 1 : max(rank, last_place[rank])])
    }


def _gives_prizes(tournament: Tournament) -> bool:
    return tournament.state == Tournament.State.FINISHED and bool(tournament.place_prizes)


def is_between_districts(tournament: Tournament) -> bool:
    """While nobody has been given a district, there is none that could win."""
    return tournament.districts_compete and tournament.entrants.exclude(affiliation="").exists()


def winners(placings: Iterable[Line]) -> list[Line]:
    """Those on the podium or with a prize, unless they never played."""
    return [line for line in placings if line.is_rewarded and not line.row.get("no_show")]


def adjustments_in(tournament: Tournament, *, for_district: bool = False) -> QuerySet[Adjustment]:
    """The entrants' or the districts', oldest first, without those that were taken back."""
    standing = Adjustment.objects.filter(stage__tournament=tournament, taken_back=False)
    return standing.filter(for_district=for_district).select_related("stage")


def shown_adjustments(tournament: Tournament, some: Iterable[Adjustment]) -> list[Adjustment]:
    """With their reasons as this reader may see them, so they must never be saved."""
    for one in (shown := list(some)):
        one.reason = as_shown(tournament, one.reason, None)
    return shown


def adjustable_stages(entrant: Entrant) -> list[Stage]:
    """Those ranked by points that the entrant is in. The first need not have been drawn."""
    seeded = set(entrant.seeds.values_list("stage__number", flat=True))
    stages = entrant.tournament.stages.filter(number__in={1, *seeded})
    return [stage for stage in stages if stage.has_table]
