"""Who is called up at the end: for a special prize, for a place, or for going through."""

from collections import defaultdict
from dataclasses import dataclass

from tournaments.models import Award, Standings, Tournament
from tournaments.play.entrant_cards import EntrantCard, entrant_cards
from tournaments.play.matches.stored import shown_districts, shown_lines
from tournaments.play.ranking.affiliations import AffiliationLine
from tournaments.play.ranking.champions import qualifiers
from tournaments.play.ranking.rows import Prize, winners
from tournaments.web.veils import as_shown


@dataclass(frozen=True)
class SpecialPrize:
    name: str
    entrant: EntrantCard | None = None


@dataclass(frozen=True)
class Awardee:
    """One call at the microphone, and a certificate for each of its `holders`."""

    winner: EntrantCard | AffiliationLine
    rank: int | None = None
    is_shared: bool = False
    prize: Prize | None = None
    goes_through: bool = False
    special: str = ""

    @property
    def entrant(self) -> EntrantCard | None:
        return self.winner if isinstance(self.winner, EntrantCard) else None

    @property
    def holders(self) -> list[str]:
        """Its players, or the district itself."""
        return [one.name for one in self.entrant.players] if self.entrant else [self.winner.name]


def special_prizes(tournament: Tournament) -> list[SpecialPrize]:
    """As they were announced, each with its winner if it has been given."""
    holders = defaultdict(list)
    awards = list(Award.objects.filter(entrant__tournament=tournament))
    cards = entrant_cards(tournament, [award.entrant_id for award in awards]) if awards else {}
    for award in awards:
        holders[award.prize].append(cards[award.entrant_id])
    # Read again, since a public reader's tournament has its texts with short names.
    announced = Tournament.objects.only("prizes").get(pk=tournament.pk).special_prizes
    found = [(name, holders[name].pop(0) if holders[name] else None) for name in announced]
    found += [(name, card) for name, unannounced in holders.items() for card in unannounced]
    return [SpecialPrize(as_shown(tournament, name), card) for name, card in found]


def awardees(tournament: Tournament) -> list[Awardee]:
    """The places from the first, and then the special prizes. None until it is finished."""
    if tournament.state != Tournament.State.FINISHED:
        return []
    given = special_prizes(tournament)
    return _for_places(tournament) + [
        Awardee(one.entrant, special=one.name) for one in given if one.entrant
    ]


def _for_places(tournament: Tournament) -> list[Awardee]:
    if districts := shown_districts(tournament):
        ranks = [line.rank for line in districts]
        rewarded = (line for line in districts if line.is_rewarded)
        return [Awardee(one, one.rank, ranks.count(one.rank) > 1, one.prize) for one in rewarded]
    placings = shown_lines(tournament, Standings.OVERALL)
    placed, through = winners(placings), qualifiers(tournament, placings)
    ranks = [line.rank for line in placed]
    if through is not None:
        placed = [line for line in placed if line.prize and line not in through]
    return [Awardee(one.entrant, prize=one.prize, goes_through=True) for one in through or ()] + [
        Awardee(one.entrant, one.rank, ranks.count(one.rank) > 1, one.prize) for one in placed
    ]
