"""A few sentences for the local paper. What is not known for certain is left out."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from tournaments.formats.matches import Bracket
from tournaments.models import Match, Standings, Tournament
from tournaments.play.entrant_cards import team_size
from tournaments.play.matches.cards import MatchCard, matches_of
from tournaments.play.matches.sheets import shows_points
from tournaments.play.matches.stored import shown_cards, shown_lines
from tournaments.play.stages import ended_early
from tournaments.play.words.games import games_in_a_sentence
from tournaments.prizes.selectors import Awardee, awardees
from tournaments.web.rule_words import listed
from tournaments.web.veils import public_tournament

FINALS = (Bracket.MAIN, Bracket.FINAL, Bracket.SECOND_FINAL)


def article(tournament: Tournament) -> str:
    """Empty until it is finished. Names are as the public sees them."""
    tournament = public_tournament(pk=tournament.pk)
    if tournament.state != Tournament.State.FINISHED:
        return ""
    called = awardees(tournament)
    paragraphs: list[Iterable[str]] = [
        [_occasion(tournament), _field(tournament)],
        _outcome(tournament, called),
        (
            _("The special prize “%(prize)s” went %(winners)s.")
            % {"prize": one.special, "winners": _to([one])}
            for one in called
            if one.special
        ),
    ]
    # A short name ends in a full stop of its own.
    sentences = ([one.removesuffix(".").removesuffix(".") for one in own] for own in paragraphs)
    return "\n\n".join(filter(None, (" ".join(f"{s}." for s in own if s) for own in sentences)))


def _occasion(tournament: Tournament) -> str:
    """The venue is a dateline, since no preposition suits whatever may have been typed."""
    game = games_in_a_sentence(tournament, tournament.stages.all())
    if tournament.variant == Tournament.Variant.CHIAMATA:
        game = _("briscola chiamata")
    facts = {"game": game, "name": tournament.name}
    if not tournament.starts_at:
        sentence = _("The %(game)s tournament “%(name)s” has ended.")
    else:
        facts["day"] = date_format(tournament.starts_at.astimezone(tournament.zone), "l j F Y")
        if _took_one_day(tournament, tournament.day_of_play(tournament.starts_at)):
            sentence = _("The %(game)s tournament “%(name)s” was played on %(day)s.")
        else:
            sentence = _("The %(game)s tournament “%(name)s”, which began on %(day)s, has ended.")
    return " \N{EN DASH} ".join(filter(None, [tournament.venue, capfirst(sentence % facts)]))


def _took_one_day(tournament: Tournament, first: date) -> bool:
    """No match was set for another day, and the results were all entered on the same one."""
    set_for, entered = {first}, set()
    dates = matches_of(tournament).values_list(
        "starts_at", "round__starts_at", "result__created_at"
    )
    for own, of_round, result in dates:
        if moment := own or of_round:
            set_for.add(tournament.day_of_play(moment))
        if result:
            entered.add(tournament.day_of_play(result))
    return len(set_for) == 1 and len(entered) <= 1


def _field(tournament: Tournament) -> str:
    """Those who came, and once each even if they re-entered."""
    lines = shown_lines(tournament, Standings.OVERALL)
    count = len({frozenset(one.entrant.players) for one in lines if not one.row.get("no_show")})
    if count < 2:
        return ""
    field = {1: _("%(count)d players"), 2: _("%(count)d pairs"), 3: _("%(count)d teams of three")}
    facts = {"field": field[team_size(tournament)] % {"count": count}}
    if matches_of(tournament).exists():
        return _("%(field)s took part.") % facts
    return _("The placings list %(field)s.") % facts  # a typed list may have only the best


def _outcome(tournament: Tournament, called: Sequence[Awardee]) -> Iterator[str]:
    final = _final(tournament)
    if not final and ended_early(tournament):
        yield _("Play was ended early, and the placings stood as they were.")
    if through := [one for one in called if one.goes_through]:
        yield _("A place in the final went %(winners)s.") % {"winners": _to(through)}
        return
    places = {
        1: (_("First place went %(winners)s."), _("First place went jointly %(winners)s.")),
        2: (_("Second place went %(winners)s."), _("Second place went jointly %(winners)s.")),
        3: (_("Third place went %(winners)s."), _("Third place went jointly %(winners)s.")),
    }
    placed = {rank: [one for one in called if one.rank == rank] for rank in places}
    if final and _decided_between(final, placed[1], placed[2]):
        yield _won_in(final, *placed.pop(1), *placed.pop(2))
    for rank, holders in placed.items():
        if holders:
            yield places[rank][len(holders) > 1] % {"winners": _to(holders)}


def _final(tournament: Tournament) -> MatchCard | None:
    """The match that decided a last stage which is a bracket, if it was finished."""
    stage = tournament.stages.all().last()
    if not stage or stage.survivors > 1:
        return None
    finals = matches_of(tournament).filter(stage=stage, bracket__in=FINALS, rounds_to_final=0)
    last = finals.exclude(outcome=Match.Outcome.NOT_NEEDED).last()
    if not last or last.outcome not in (Match.Outcome.PLAYED, Match.Outcome.FORFEIT):
        return None
    return shown_cards(tournament, finals.filter(pk=last.pk))[0]


def _decided_between(final: MatchCard, first: Sequence[Awardee], second: Sequence[Awardee]) -> bool:
    sides = sorted(final.sides, key=lambda side: not side.won)
    played = [[one.id for one in side.entrants] for side in sides]
    placed = [[one.entrant and one.entrant.id for one in own] for own in (first, second)]
    return bool(final.winner) and played == placed


def _won_in(final: MatchCard, winner: Awardee, loser: Awardee) -> str:
    facts, count = {"winners": _name(winner), "losers": _name(loser)}, len(winner.holders)
    if final.sheet.forfeit:
        sentence = ngettext(
            "%(winners)s won: the final against %(losers)s was awarded by forfeit.",
            "%(winners)s won: the final against %(losers)s was awarded by forfeit.",
            count,
        )
    elif score := _score(final):
        facts["won"], facts["lost"] = map(str, score)
        sentence = ngettext(
            "%(winners)s won, beating %(losers)s by %(won)s to %(lost)s in the final.",
            "%(winners)s won, beating %(losers)s by %(won)s to %(lost)s in the final.",
            count,
        )
    else:
        sentence = ngettext(
            "%(winners)s won, beating %(losers)s in the final.",
            "%(winners)s won, beating %(losers)s in the final.",
            count,
        )
    return sentence % facts


def _score(final: MatchCard) -> tuple[int, int] | None:
    """The winner's first, unless the figures would not show who won."""
    match, side = final.match, final.match.winner or 0
    on_points = bool(match.points) and (shows_points(match) or len(final.sheet.games) == 1)
    figures = match.points if on_points else match.games_won
    if len(figures) != 2:
        return None
    won, lost = figures[side], figures[1 - side]
    lower_wins = on_points and match.stage.tournament.lowest_wins
    return (won, lost) if (won < lost if lower_wins else won > lost) else None


def _to(winners: Sequence[Awardee]) -> str:
    return listed([pgettext("a prize went", "to %(name)s") % {"name": _name(w)} for w in winners])


def _name(awardee: Awardee) -> str:
    people = listed(awardee.holders)
    if awardee.entrant and awardee.entrant.team_name:
        return _("%(players)s (“%(team)s”)") % {
            "players": people,
            "team": awardee.entrant.team_name,
        }
    return people
