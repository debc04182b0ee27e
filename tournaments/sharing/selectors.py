"""What there is to tell of a tournament, a round or a season. Names are as the public sees them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from django.template.defaultfilters import floatformat
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from scoring.card_games import BRISCOLA
from tournaments.models import Match, Round, Season, Standings, Tournament
from tournaments.play.entrant_cards import team_size
from tournaments.play.matches.cards import MatchCard, Side, matches_of
from tournaments.play.matches.sheets import shows_points
from tournaments.play.matches.stored import shown_cards, shown_lines
from tournaments.play.ranking.rows import Line, winners
from tournaments.play.words.games import games_in_words
from tournaments.play.words.matches import numbered_round
from tournaments.play.words.money import fee_words, prize_list
from tournaments.play.words.sheets import forfeit_sentence, signed
from tournaments.play.words.standings import Mark
from tournaments.results.brackets import Branch, Tree, bracket_trees, live_parts
from tournaments.results.rounds import current_matches
from tournaments.results.tables import StageTables, published_tables
from tournaments.seasons.selectors import season_table
from tournaments.sharing.news import (
    BracketPart,
    Contestant,
    Meeting,
    News,
    Placing,
    Section,
)
from tournaments.web.veils import public_tournament

TOPICS = {
    "notice": gettext_lazy("Notice"),
    "pairings": gettext_lazy("Matches"),
    "standings": gettext_lazy("Standings"),
    "bracket": gettext_lazy("Bracket"),
    "podium": gettext_lazy("Podium"),
}


class Reporter:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = public_tournament(pk=tournament.pk)

    @cached_property
    def topics(self) -> list[str]:
        """Those that there is something to say about, the freshest first."""
        if self.tournament.state == Tournament.State.FINISHED:
            return ["podium", "standings", *["bracket"] * bool(self._bracket)]
        if not self._current or not self._tables:
            return ["notice"]
        if self._current[0].match.stage.is_bracket:
            return ["bracket", *["standings"] * (not self._tables.stage.is_bracket)]
        if any(card.match.outcome == Match.Outcome.PLAYED for card in self._current):
            return ["standings", "pairings"]
        return ["pairings", "standings"]

    def news(self, topic: str = "") -> News:
        """A topic that there is nothing to say about gives way to the freshest."""
        writers: dict[str, Callable[[], News]] = {
            "notice": self._notice,
            "pairings": self._pairings,
            "standings": self._standings,
            "bracket": self._bracket_news,
            "podium": self._podium,
        }
        return writers[topic if topic in self.topics else self.topics[0]]()

    @property
    def topic_of_a_picture(self) -> str:
        """For a link's preview, which is seen long after the round has been played."""
        return next(topic for topic in self.topics if topic != "pairings")

    def of_round(self, round_: Round) -> News:
        cards = shown_cards(self.tournament, matches_of(self.tournament).filter(round=round_))
        return self._of_matches(numbered_round(round_.stage, round_.number), cards)

    def _notice(self) -> News:
        tournament = self.tournament
        starts_at = tournament.starts_at and tournament.starts_at.astimezone(tournament.zone)
        facts = [tournament.venue]
        if tournament.fee is not None:
            facts.append(
                f"{capfirst(_('entry fee'))}: {fee_words(tournament, team_size(tournament))}"
            )
        prizes = [f"{places} {prize}" for places, prize in prize_list(tournament.place_prizes)]
        lines = [capfirst(date_format(starts_at, "l j F Y, H:i")) if starts_at else "", *facts]
        sections = [
            Section(heading, tuple(Placing(None, text) for text in texts if text))
            for heading, texts in (("", lines), (_("Prizes"), prizes))
        ]
        heading = f"{games_in_words(tournament)} · {tournament.get_variant_display()}"
        return self._news(heading, [section for section in sections if section.lines])

    def _pairings(self) -> News:
        return self._of_matches(_("Matches"), self._current)

    def _of_matches(self, heading: str, cards: Sequence[MatchCard]) -> News:
        rounds = defaultdict(list)
        for card in sorted(cards, key=lambda card: any(side.is_bye for side in card.sides)):
            if card.match.outcome != Match.Outcome.NOT_NEEDED:
                rounds[card.round_name].append(meeting(card))
        if len(rounds) == 1:
            heading, lines = rounds.popitem()
            rounds[""] = lines
        return self._news(heading, (Section(name, tuple(own)) for name, own in rounds.items()))

    def _bracket_news(self) -> News:
        parts = tuple(map(bracket_part, live_parts(bracket_trees(self._bracket))))
        return replace(self._of_matches(_("Bracket"), self._current), bracket=parts)

    def _standings(self) -> News:
        tables, finished = self._tables, self.tournament.state == Tournament.State.FINISHED
        if finished or not tables:
            scored = bool(tables and tables.stage.has_table and not self._published[0])
            lines = tuple(_final(line, scored, line.marks) for line in self._placings)
            return self._news(_("Final placings"), [Section("", lines)])
        sections = [
            Section(
                _("Group %(number)s") % {"number": table.group} if table.group else "",
                tuple(_standing(line, table.begun) for line in table.lines),
            )
            for table in tables.groups
        ]
        remarks = tuple(filter(None, [tables.going_through]))
        return replace(self._news(_("Standings"), sections), remarks=remarks)

    def _podium(self) -> News:
        lines = tuple(map(_final, winners(self._placings)))
        heading = _("Podium") if lines else _("No winner")
        return replace(self._news(heading, [Section("", lines)]), is_podium=True)

    def _news(self, heading: str, sections: Iterable[Section]) -> News:
        tournament, club = self.tournament, self.tournament.club.name
        if tournament.card_game is not BRISCOLA:
            club += f" · {games_in_words(tournament)}"
        return News(club, tournament.name, heading, tuple(sections))

    @cached_property
    def _current(self) -> list[MatchCard]:
        return current_matches(self.tournament)

    @cached_property
    def _bracket(self) -> list[MatchCard]:
        """The matches of the latest one."""
        matches = matches_of(self.tournament).exclude(bracket="")
        last = matches.last()
        return shown_cards(self.tournament, matches.filter(stage=last.stage_id)) if last else []

    @cached_property
    def _published(self) -> tuple[list[Line], list[StageTables]]:
        return published_tables(self.tournament)

    @cached_property
    def _tables(self) -> StageTables | None:
        """The latest that is ranked by points, if any is."""
        return min(self._published[1], key=lambda one: one.stage.is_bracket, default=None)

    @property
    def _placings(self) -> list[Line]:
        return shown_lines(self.tournament, Standings.OVERALL)


def season_news(season: Season) -> News:
    table = season_table(season)
    evenings = len(table.evenings)
    heading = ngettext("After %(count)s evening", "After %(count)s evenings", evenings)
    lines = tuple(
        Placing(line.rank, line.name, floatformat(line.total, "-2")) for line in table.lines
    )
    return News(season.club.name, season.name, heading % {"count": evenings}, (Section("", lines),))


def _standing(line: Line, begun: bool) -> Placing:
    marks = filter(None, [*line.marks, line.outlook])
    note = " · ".join(str(mark.words) for mark in marks)
    if not begun:
        return Placing(None, line.entrant.name, note=note)
    return Placing(line.rank, line.entrant.name, line.score, note)


def _final(line: Line, scored: bool = False, marks: Sequence[Mark] = ()) -> Placing:
    entrant = line.entrant
    prize = _("Prize: %(prize)s") % {"prize": line.prize} if line.prize else ""
    notes = [entrant.team_name and entrant.player_names, prize, *(str(one.words) for one in marks)]
    note = " · ".join(filter(None, notes))
    return Placing(line.rank, entrant.name, line.score * scored, note, line.has_medal)


def meeting(card: MatchCard) -> Meeting:
    match, sides = card.match, [side for side in card.sides if not side.is_bye]
    if len(sides) < 2:
        notes = [_("goes through") if match.bracket else _("sits out")]
    elif match.state == Match.State.DONE:
        notes = _ending(card)
    else:
        start = card.starts_at and card.starts_at.astimezone(match.stage.tournament.zone)
        notes = [
            _("Table %(number)s") % {"number": match.table} if match.table else "",
            date_format(start, "D j F, H:i") if start else "",
            card.venue,
        ]
    note = capfirst(" · ".join(filter(None, notes)))
    return Meeting(tuple(_contestant(side, match) for side in sides), note)


def _ending(card: MatchCard) -> list[str]:
    """All that the figures alone would leave unsaid, or say wrongly."""
    if not card.match.outcome:
        return [_("Not played out")]
    if card.sheet.forfeit and card.match.side_count == 2:
        return [_given_up(card)]
    notes = [forfeit_sentence(card.score, card.side_names)] if card.sheet.forfeit else []
    if winner := card.winner:
        own = _side_figure(winner, card.match)
        others = (_side_figure(side, card.match) for side in card.sides if side is not winner)
        if own is None or any(other is None or other >= own for other in others) or notes:
            notes.append(_("Won by %(name)s") % {"name": winner.name})
    return notes


def _given_up(card: MatchCard) -> str:
    """The two sides follow on the same line, so only the winner is named."""
    if not card.winner:
        return _("Both sides forfeited")
    if card.sheet.games:
        return _("%(name)s wins by retirement") % {"name": card.winner.name}
    return _("%(name)s wins by forfeit") % {"name": card.winner.name}


def bracket_part(part: Tree) -> BracketPart:
    rounds = tuple(card.round_name for card in part.column_heads)
    return BracketPart(rounds, tuple(map(_branch, part.branches)))


def _branch(branch: Branch) -> Meeting:
    sides = tuple(_contestant(side, branch.card.match) for side in branch.card.sides)
    return Meeting(sides, feeders=tuple(map(_branch, branch.feeders)))


def _contestant(side: Side, match: Match) -> Contestant:
    figure = _side_figure(side, match)
    score = "" if figure is None else str(figure) if side.score is None else signed(figure)
    return Contestant(side.name, score, side.won, vacant=not side.entrants)


def _side_figure(side: Side, match: Match) -> int | None:
    """None where a score would be read as a result that it is not."""
    given_up = match.outcome == Match.Outcome.FORFEIT and match.side_count == 2
    if not match.outcome or given_up or side.games_won is None:
        return None
    if side.score is not None:
        return side.score
    return side.points if side.points is not None and shows_points(match) else side.games_won
