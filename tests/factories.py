"""Tournaments for tests, made through the real services."""

from itertools import count

from tournaments.calendars.services import set_calendar
from tournaments.entrants.services import Entry, add_entrants
from tournaments.formats.calendar import Appointment
from tournaments.formats.round_robin import circle
from tournaments.models import Club, Match, Membership, Standings, Tournament, User
from tournaments.play.entrant_cards import entrant_cards, team_size
from tournaments.play.matches.cards import match_card, match_cards, matches_of
from tournaments.play.matches.dates import DATED
from tournaments.play.matches.results import record_result
from tournaments.play.matches.sheets import Sheet, score_sheet
from tournaments.play.ranking.rows import stored_rows
from tournaments.play.steps import advance
from tournaments.players.services import PlayerChoice
from tournaments.setup.services import create_tournament

serial = count(1)


def make_club(name="Circolo di prova"):
    return Club.objects.create(name=name)


def make_organiser(club, username=None, password=None, **membership):
    user = User.objects.create_user(username or f"organiser{next(serial)}", password=password)
    Membership.objects.create(user=user, club=club, **membership)
    return user


def make_tournament(
    entrants=0, *, club=None, variant="singles", stages=None, details=None, **stage
):
    """`entrants` is a list of names, or a number of them: E1, E2... They are seeded in order."""
    stages = stages or [{"format": "knockout", **stage}]
    tournament = create_tournament(
        club or make_club(),
        {"name": "Torneo di prova", "variant": variant, **(details or {})},
        [{"seeding": "entry-order", **options} for options in stages],
        actor=None,
    )
    names = [f"E{n}" for n in range(1, entrants + 1)] if isinstance(entrants, int) else entrants
    if names:
        enter(tournament, *names)
    return fresh(tournament)


def enter(tournament, *names):
    """A team takes the name, and its players are that name with a letter."""
    size = team_size(tournament)
    entries = [
        Entry([PlayerChoice(name)])
        if size == 1
        else Entry([PlayerChoice(f"{name}{letter}") for letter in "abc"[:size]], name=name)
        for name in names
    ]
    return add_entrants(tournament, entries, actor=None)


def drawn(*args, **kwargs):
    """In a calendar, everyone meets everyone."""
    tournament = make_tournament(*args, **kwargs)
    if tournament.stages.first().format == "calendar":
        rounds = enumerate(circle(list(entrant_cards(tournament))), 1)
        matches = [Appointment(number, pair) for number, pairs in rounds for pair in pairs]
        set_calendar(tournament, 1, matches, actor=None)
    return step(tournament)


def fresh(tournament):
    return Tournament.objects.get(pk=tournament.pk)


def step(tournament):
    advance(tournament, actor=None)
    tournament = fresh(tournament)
    assert not tournament.job_problems
    return tournament


def entrant(tournament, name):
    (pk,) = [pk for pk, card in entrant_cards(tournament).items() if card.name == name]
    return tournament.entrants.get(pk=pk)


def names(match):
    """The names on each side; None for a side that is a bye or not known."""
    return [side.name if side.entrants else None for side in match_card(match).sides]


def match_of(tournament, *who):
    """The latest match in which all of these sit."""
    return [
        card.match
        for card in match_cards(fresh(tournament))
        if set(who) <= {e.name for side in card.sides for e in side.entrants}
    ][-1]


def send(match, *games, forfeit=(), time_called=False, **options):
    """Send a sheet at the match's current version. A game is a record, or side 0's points."""
    match.refresh_from_db()
    records = [{"points": [g, 120 - g]} if isinstance(g, int) else g for g in games]
    options = {"version": match.version, "actor": None, **options}
    record_result(match, Sheet(records, forfeit, time_called), **options)
    match.refresh_from_db()
    return match


def game_for(match, side=0, points=70):
    """A game that `side` wins, in the match's variant."""
    sides = match.side_count
    if match.stage.tournament.variant == "chiamata":
        sitting_out = {"sitting_out": (side + 1) % 6} if sides == 6 else {}
        return {"caller": side, "partner": side, "caller_points": points, **sitting_out}
    others = [120 - points] + [0] * (sides - 2)
    return {"points": [*others[:side], points, *others[side:]]}


def win(match, side=0, *, points=70, **options):
    """As many games to `side` as it takes."""
    games = [game_for(match, side, points)]
    while not score_sheet(match, Sheet(games)).over:
        games.append(games[0])
    return send(match, *games, **options)


def favourite_wins(match):
    """The side of whoever entered first: E1 beats E2."""
    return win(match, match.slots.order_by("entrant__position").first().side)


def beat(tournament, winner, loser, **options):
    match = match_of(tournament, winner, loser)
    return win(match, names(match).index(winner), **options)


def playable(tournament):
    """Those that are called or else, to be played early, one that waits for its day."""
    matches = matches_of(tournament)
    called = matches.filter(state__in=[Match.State.READY, Match.State.PLAYING])
    early = matches.filter(DATED, state=Match.State.WAITING).exclude(slots__entrant=None)
    return list(called) or list(early[:1])


def play_out(tournament, play=win):
    """Play every match until a step is needed. Side 0 wins, unless `play` says otherwise."""
    while matches := playable(tournament):
        for match in matches:
            play(match)
    return fresh(tournament)


def finish(tournament, play=win):
    while (tournament := play_out(tournament, play)).state != Tournament.State.FINISHED:
        step(tournament)
    return tournament


def table(tournament, stage=Standings.OVERALL):
    """The stored rows by entrant name, best first."""
    cards = entrant_cards(tournament)
    return {cards[row["entrant"]].name: row for row in stored_rows(tournament, stage)}


def ranks(tournament, stage=Standings.OVERALL):
    return {name: row["rank"] for name, row in table(tournament, stage).items()}
