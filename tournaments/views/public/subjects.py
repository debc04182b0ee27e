"""Finds what a public page is about, with its cache stamp, in one query."""

from django.shortcuts import get_object_or_404

from tournaments.models import Club, Tournament
from tournaments.selectors.public import clubs_with_activity
from tournaments.services import jobs


def find_club(pk: str) -> tuple[Club, str]:
    figures = ["name", "versions", "tournament_count", "last_change"]
    club = get_object_or_404(clubs_with_activity(), pk=pk)
    return club, repr([getattr(club, figure) for figure in figures])


def find_tournament(pk: str) -> tuple[Tournament, str]:
    return _find(pk=pk)


def find_match(pk: str) -> tuple[tuple[Tournament, str], str]:
    tournament, stamp = _find(stages__matches=pk)
    return (tournament, pk), stamp


def find_round(pk: str) -> tuple[tuple[Tournament, str], str]:
    tournament, stamp = _find(stages__drawn_rounds=pk, stages__drawn_rounds__published=True)
    return (tournament, pk), stamp


def find_draw(pk: str) -> tuple[tuple[Tournament, str], str]:
    tournament, stamp = _find(stages__draws=pk)
    return (tournament, pk), stamp


def _find(**lookup: object) -> tuple[Tournament, str]:
    tournament = get_object_or_404(Tournament.objects.readable(), **lookup)
    if tournament.pending:
        jobs.rescue(tournament)
    # After a restore the versions count up again from an earlier value, but at other times.
    stamp = f"{tournament.version}:{tournament.synced_version}:{tournament.changed_at}"
    return tournament, stamp
