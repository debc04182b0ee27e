"""Special prizes, which are the lines of a tournament's `prizes`, and the prize-giving."""

from rest_framework.request import Request

from tournaments.models import Tournament
from tournaments.prizes.selectors import awardees, special_prizes
from tournaments.prizes.services import give_prize, take_back_prize
from tournaments.web.api.endpoints import ApiRequest, Values, get, page_of, paged, post
from tournaments.web.api.fields import Answer, Body, Boolean, Integer, Text


class SpecialPrizeSerializer(Answer):
    prize = Text(source="name")
    entrant = Text(source="entrant.id", allow_null=True, help_text="Null until it is given.")


class AwardBody(Body):
    prize = Text(help_text="As the list of special prizes words it.")
    entrant = Text(help_text="Its id.")


class AwardeeSerializer(Answer):
    name = Text(source="winner.name")
    entrant = Text(source="entrant.id", allow_null=True, help_text="Null for a district.")
    rank = Integer(allow_null=True)
    is_shared = Boolean()
    goes_through = Boolean(help_text="From a heat to its final.")
    prize = Text(allow_null=True, help_text="For its place.")
    special = Text(help_text="The special prize, if that is what it is called up for.")


@get("tournaments/<slug:pk>/special-prizes/", page_of(SpecialPrizeSerializer))
def list_special_prizes(request: Request, tournament: Tournament) -> Values:
    """In the order in which they are announced."""
    return paged(request, special_prizes(tournament))


@post("tournaments/<slug:pk>/special-prizes/give/", {204: None}, body=AwardBody, also=[409])
def give_special_prize(request: ApiRequest, tournament: Tournament, body: Values) -> None:
    """One that another entrant holds must be taken back first."""
    give_prize(tournament, **body, actor=request.user)


@post("tournaments/<slug:pk>/special-prizes/take-back/", {204: None}, body=AwardBody)
def take_back_special_prize(request: ApiRequest, tournament: Tournament, body: Values) -> None:
    """It can then be given to another entrant, or reworded."""
    take_back_prize(tournament, **body, actor=request.user)


@get("tournaments/<slug:pk>/prize-giving/", page_of(AwardeeSerializer))
def list_prize_giving(request: Request, tournament: Tournament) -> Values:
    """Last prize first. Empty until the tournament is finished."""
    return paged(request, awardees(tournament)[::-1])
