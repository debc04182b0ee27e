"""Finds what a public page is about, with its cache stamp, in one query."""

from django.shortcuts import get_object_or_404

from tournaments.models import Club, Tournament
from tournaments.selectors.public import clubs_with_activity
from tournaments.views.public.caching import Subject
from tournaments.views.public.visibility import MembersOnly


def find_club(pk: str) -> tuple[Club, str]:
    figures = ["name", "short_names", "versions", "tournament_count", "last_change", "last_event"]
    club = get_object_or_404(clubs_with_activity(), pk=pk)
    return club, repr([getattr(club, figure) for figure in figures])


def find_tournament(pk: str) -> tuple[Tournament, str]:
    tournament = _tournament(pk=pk)
    return _stamped(tournament, tournament)


def find_match(pk: str) -> tuple[tuple[Tournament, str], str]:
    tournament = _tournament(stages__matches=pk)
    return _stamped(tournament, (tournament, pk))


def find_round(pk: str) -> tuple[tuple[Tournament, str], str]:
    tournament = _tournament(stages__drawn_rounds=pk, stages__drawn_rounds__published=True)
    return _stamped(tournament, (tournament, pk))


def find_draw(pk: str) -> tuple[tuple[Tournament, str], str]:
    tournament = _tournament(stages__draws=pk)
    return _stamped(tournament, (tournament, pk))


def _tournament(**lookup: object) -> Tournament:
    return get_object_or_404(Tournament.objects.in_public(), **lookup)


def _stamped(tournament: Tournament, subject: Subject) -> tuple[Subject, str]:
    stamp = f"{tournament.edition}.{tournament.version}"
    if tournament.visibility == Tournament.Visibility.PRIVATE:
        raise MembersOnly(tournament.club_id, subject, stamp)
    return subject, stamp
