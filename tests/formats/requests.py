"""Requests for a first draw, made without the database, and ways to read what comes out."""

from itertools import combinations

from tournaments.formats.draws import Candidate, DrawRequest
from tournaments.formats.matches import FromSeed


def request_for(format_, field, *, seed=1, table_size=2, **options):
    """`field` is a number of entrants, or the club of each. They are called E1, E2..."""
    clubs = [""] * field if isinstance(field, int) else field
    candidates = tuple(Candidate(f"E{n}", club=club) for n, club in enumerate(clubs, 1))
    seeded = 0 if options.get("seeding", "random") == "random" else len(candidates)
    return DrawRequest(format_, seed, candidates, options, seeded=seeded, table_size=table_size)


def seated(result):
    """Each match's round, and the candidates whom the draw itself put in it."""
    by_seed = {candidate.seed: candidate for candidate in result.field}
    return [
        (match.round, [by_seed[s.number] for s in match.sources if isinstance(s, FromSeed)])
        for match in result.matches
    ]


def pairs_of(result, round_=None):
    return [
        tuple(one.entrant for one in own)
        for number, own in seated(result)
        if len(own) == 2 and round_ in (None, number)
    ]


def derbies(result):
    """The round of each meeting between clubmates."""
    return [
        number
        for number, own in seated(result)
        for one, other in combinations(own, 2)
        if one.club and one.club == other.club
    ]
