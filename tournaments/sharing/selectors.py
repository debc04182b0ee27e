"""What there is to tell of a tournament, a round or a season. Names are as the public sees them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import cached_property

from django.template.defaultfilters import floatformat
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from scoring.card_games import BRISCOLA
from tournaments.models import Match, Round, Season, Slot, Standings, Tournament
from tournaments.play.entrant_cards import entrant_cards, team_size
from tournaments.play.feeders import is_a_heat
from tournaments.play.matches.cards import MatchCard, Side, by_the_hour, matches_of
from tournaments.play.matches.sheets import shows_points
from tournaments.play.matches.stored import shown_cards, shown_districts, shown_lines
from tournaments.play.ranking.affiliations import AffiliationLine
from tournaments.play.ranking.champions import qualifiers
from tournaments.play.ranking.rows import Line, winners
from tournaments.play.words.games import games_in_words
from tournaments.play.words.matches import numbered_round
from tournaments.play.words.money import announced_prizes, fee_words
from tournaments.play.words.sheets import forfeit_sentence, signed
from tournaments.play.words.standings import Mark
from tournaments.prizes.selectors import special_prizes
from tournaments.results.brackets import Branch, Tree, bracket_trees, drawn_parts
from tournaments.results.rounds import current_matches
from tournaments.results.tables import StageTables, published_tables
from tournaments.seasons.selectors import season_table
from tournaments.setup.announcing import how_to_enter
from tournaments.sharing.news import (
    BracketPart,
    Contestant,
    Meeting,
    News,
    Placing,
    Section,
)
from tournaments.web.rule_words import with_minus
from tournaments.web.veils import public_tournament

TOPICS = {
    "notice": gettext_lazy("Notice"),
    "pairings": gettext_lazy("Matches"),
    "standings": gettext_lazy("Standings"),
    "bracket": gettext_lazy("Bracket"),
    "podium": gettext_lazy("Podium"),
}


class Reporter:
    def __init__(self, tournament: Tournament, *, drawn: bool = False) -> None:
        """News that is to be `drawn` has only names that a picture can show."""
        self._drawn = drawn
        self.tournament = public_tournament(pk=tournament.pk)

    @cached_property
    def topics(self) -> list[str]:
        """Those that there is something to say about, the freshest first."""
        if self.tournament.state == Tournament.State.FINISHED:
            return ["podium", "standings", *["bracket"] * bool(self._bracket)]
        if not self._current or not self._tables:
            return ["notice"]
        if self._current[0].match.stage.is_bracket:
            return ["pairings", "bracket", *["standings"] * (not self._tables.stage.is_bracket)]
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
        prizes = [f"{places} {prize}" for places, prize in announced_prizes(tournament)]
        prizes += tournament.prizes.splitlines()
        lines = [capfirst(date_format(starts_at, "l j F Y, H:i")) if starts_at else "", *facts]
        sections = [
            Section(heading, tuple(Placing(None, text) for text in texts if text))
            for heading, texts in (("", lines), (_("Prizes"), prizes))
        ]
        heading = f"{games_in_words(tournament)} · {tournament.get_variant_display()}"
        news = self._news(heading, [section for section in sections if section.lines])
        told = tournament.description.splitlines()
        remarks = [*([" ".join(told)] if self._drawn else told), *how_to_enter(tournament)]
        return replace(news, remarks=tuple(filter(None, remarks)))

    def _pairings(self) -> News:
        return self._of_matches(_("Matches"), self._current)

    def _of_matches(self, heading: str, cards: Sequence[MatchCard]) -> News:
        cards = self._named([one for one in cards if one.match.outcome != Match.Outcome.NOT_NEEDED])
        awaited, rounds = _awaited(cards), {card.round_name for card in cards}
        sections, resting, last_lines = defaultdict(list), self._resting(cards), {}
        for card in sorted(by_the_hour(cards), key=_listing_order):
            names = [card.round_name * (len(rounds) > 1), _group_name(card.match.group)]
            name = " · ".join(filter(None, names))
            sections[name].append(meeting(card, awaited))
            last_lines[name] = resting.get((card.match.round_id, card.match.group), [])
        for name, lines in last_lines.items():
            sections[name] += lines
        heading = rounds.pop() if len(rounds) == 1 else heading
        return self._news(heading, (Section(name, tuple(own)) for name, own in sections.items()))

    def _resting(self, cards: Sequence[MatchCard]) -> dict[tuple[str, int | None], list[Meeting]]:
        """By round and group. In a group of an odd size, no match stands for whoever sits out."""
        if not cards or not cards[0].match.stage.traits.all_play_all:
            return {}
        round_ = min((card.match.round for card in cards), key=lambda one: one.number)
        seats = Slot.objects.filter(match__stage=round_.stage_id, entrant__withdrawn=False)
        busy = seats.filter(match__round=round_).values("entrant")
        idle = seats.exclude(entrant__in=busy).values_list("entrant", "match__group")
        groups = dict(idle.order_by().distinct())
        resting = defaultdict(list)
        for pk, entrant in entrant_cards(self.tournament, groups).items():
            alone = Contestant(self._stand_ins.get(pk, entrant.name))
            resting[round_.pk, groups[pk]].append(Meeting((alone,), capfirst(_("sits out"))))
        return resting

    def _bracket_news(self) -> News:
        heading = _("Bracket")
        parts = drawn_parts(bracket_trees(self._bracket))
        shown = self._named([card for part in parts for card in part.cards])
        by_id, awaited = {card.match.pk: card for card in shown}, _awaited(shown)
        bracket = tuple(_bracket_part(part, by_id, awaited) for part in parts)
        seated = [card for card in self._bracket if any(side.entrants for side in card.sides)]
        return replace(self._of_matches(heading, seated), heading=heading, bracket=bracket)

    def _named(self, cards: Sequence[MatchCard]) -> list[MatchCard]:
        """A seat that waits for a match which is not among them says who plays that one."""
        elsewhere = _awaited(cards) - {card.match.pk for card in cards}
        found = matches_of(self.tournament).filter(pk__in=elsewhere)
        sources = {one.match.pk: one for one in shown_cards(self.tournament, found)}

        def name(card: MatchCard, side: Side) -> str:
            if side.entrants:
                return " / ".join(self._stand_ins.get(one.id, one.name) for one in side.entrants)
            slot = next(slot for slot in card.slots if slot.side == side.number)
            if slot.is_bye or slot.source_match_id not in elsewhere:
                return side.name
            source = sources.get(slot.source_match_id)
            if not source or not all(one.entrants for one in source.sides):
                return _("To be decided")
            return _outcome_of(slot, [name(source, one) for one in source.sides])

        return [
            replace(card, sides=tuple(replace(one, name=name(card, one)) for one in card.sides))
            for card in cards
        ]

    def _renamed(self, lines: Iterable[Line]) -> Iterator[Line]:
        for line in lines:
            if name := self._stand_ins.get(line.entrant.id):
                entrant = replace(line.entrant, team_name=name, players=(), distinction="")
                line = replace(line, entrant=entrant)
            yield line

    @cached_property
    def _stand_ins(self) -> dict[str, str]:
        if not self._drawn:
            return {}
        from tournaments.sharing.stand_ins import stand_ins  # it loads Pillow

        return stand_ins(entrant_cards(self.tournament).values())

    def _standings(self) -> News:
        news = self._entrants_standings()
        if districts := shown_districts(self.tournament):
            lines = tuple(_district(line)._replace(medal=False) for line in districts)
            own = (one._replace(heading=one.heading or _("Entrants")) for one in news.sections)
            return replace(news, sections=(Section(_("Clubs and districts"), lines), *own))
        return news

    def _entrants_standings(self) -> News:
        tables, finished = self._tables, self.tournament.state == Tournament.State.FINISHED
        if finished or not tables:
            scored = bool(tables and tables.stage.has_table and not self._published[0])
            lines = tuple(_final(line, scored, line.marks) for line in self._placings)
            if self.tournament.districts_compete or is_a_heat(self.tournament):
                lines = tuple(line._replace(medal=False) for line in lines)
            return self._news(_("Final placings"), [Section("", lines)])
        sections = [
            Section(
                _group_name(table.group),
                tuple(_standing(line, table.begun) for line in self._renamed(table.lines)),
            )
            for table in tables.groups
        ]
        remarks = tuple(filter(None, [tables.going_through]))
        return replace(self._news(_("Standings"), sections), remarks=remarks)

    def _podium(self) -> News:
        heading, lines = _("Podium"), tuple(map(_final, winners(self._placings)))
        if districts := shown_districts(self.tournament):
            lines = tuple(_district(line) for line in districts if line.is_rewarded)
        elif (through := qualifiers(self.tournament, self._placings)) is not None:
            heading = _("Through to the final")
            lines = tuple(_final(line)._replace(rank=None, medal=False) for line in through)
        heading = heading if lines else _("No winner")
        sections = [Section("", lines), *self._special_prizes()]
        return replace(self._news(heading, sections), is_podium=True)

    def _special_prizes(self) -> list[Section]:
        lines = tuple(
            Placing(None, self._stand_ins.get(one.entrant.id, one.entrant.name), note=one.name)
            for one in special_prizes(self.tournament)
            if one.entrant
        )
        return [Section(capfirst(_("special prizes")), lines)] if lines else []

    def _news(self, heading: str, sections: Iterable[Section]) -> News:
        tournament, club = self.tournament, self.tournament.club.name
        if tournament.card_game is not BRISCOLA or tournament.lowest_wins:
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
        return list(self._renamed(shown_lines(self.tournament, Standings.OVERALL)))


def season_news(season: Season) -> News:
    table = season_table(season)
    evenings = len(table.evenings)
    heading = ngettext("After %(count)s evening", "After %(count)s evenings", evenings)
    lines = tuple(
        Placing(line.rank, line.name, with_minus(floatformat(line.total, "-2")))
        for line in table.lines
    )
    return News(season.club.name, season.name, heading % {"count": evenings}, (Section("", lines),))


def _standing(line: Line, begun: bool) -> Placing:
    marks = filter(None, [*line.marks, line.outlook])
    note = " · ".join(str(mark.words) for mark in marks)
    if not begun:
        return Placing(None, line.entrant.name, note=note)
    return Placing(line.rank, line.entrant.name, line.score, note)


def _district(line: AffiliationLine) -> Placing:
    prize = [_("Prize: %(prize)s") % {"prize": line.prize}] if line.prize else []
    note = " · ".join(prize + line.notes)
    return Placing(line.rank, line.name, line.shown_score, note, line.has_medal)


def _final(line: Line, scored: bool = False, marks: Sequence[Mark] = ()) -> Placing:
    entrant = line.entrant
    prize = _("Prize: %(prize)s") % {"prize": line.prize} if line.prize else ""
    notes = [entrant.team_name and entrant.player_names, prize, *(str(one.words) for one in marks)]
    note = " · ".join(filter(None, notes))
    return Placing(line.rank, entrant.name, line.score * scored, note, line.has_medal)


def _group_name(group: int | None) -> str:
    return _("Group %(number)s") % {"number": group} if group else ""


def _listing_order(card: MatchCard) -> tuple[int, int, bool]:
    return card.match.round.number, card.match.group or 0, any(one.is_bye for one in card.sides)


def _awaited(cards: Iterable[MatchCard]) -> set[str]:
    """The matches for which their empty seats wait."""
    empty = (slot for card in cards for slot in card.slots if not (slot.entrant_id or slot.is_bye))
    return {slot.source_match_id for slot in empty if slot.source_match_id}


def _outcome_of(slot: Slot, names: list[str]) -> str:
    words = _("Winner of (%(match)s)") if slot.source_place == 1 else _("Loser of (%(match)s)")
    return words % {"match": " \N{EN DASH} ".join(names)}


def _number(match: Match, awaited: Set[str]) -> str:
    """Shown only where a seat points to it."""
    return _("Match %(number)s") % {"number": match.number} if match.pk in awaited else ""


def _table(match: Match) -> str:
    return _("Table %(number)s") % {"number": match.table} if match.table else ""


def meeting(card: MatchCard, awaited: Set[str]) -> Meeting:
    match, sides = card.match, [side for side in card.sides if not side.is_bye]
    if len(sides) < 2:
        notes = [_("goes through") if match.bracket else _("sits out")]
    elif match.state == Match.State.DONE:
        notes = _ending(card)
        if len(sides) > 2:  # a heading for their scores
            notes.insert(0, _table(match) or _number(match, {match.pk}))
    else:
        start = card.starts_at and card.starts_at.astimezone(match.stage.tournament.zone)
        notes = [
            _table(match),
            date_format(start, "D j F, H:i") if start else "",
            _("Date to be arranged") if match.awaits_a_date else "",
            card.venue,
        ]
    note = capfirst(" · ".join(filter(None, [_number(match, awaited), *notes])))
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


def _bracket_part(part: Tree, cards: Mapping[str, MatchCard], awaited: Set[str]) -> BracketPart:
    def drawn(branch: Branch) -> Meeting:
        match = branch.card.match
        sides = tuple(_contestant(side, match) for side in cards[match.pk].sides)
        notes = [_number(match, awaited), _table(match) * (match.state != Match.State.DONE)]
        return Meeting(sides, " · ".join(filter(None, notes)), tuple(map(drawn, branch.feeders)))

    rounds = tuple(card.round_name for card in part.column_heads)
    return BracketPart(rounds, tuple(map(drawn, part.branches)))


def _contestant(side: Side, match: Match) -> Contestant:
    figure = _side_figure(side, match)
    score = "" if figure is None else str(figure) if side.score is None else signed(figure)
    return Contestant(side.name, with_minus(score), side.won, vacant=not side.entrants)


def _side_figure(side: Side, match: Match) -> int | None:
    """None where a score would be read as a result that it is not."""
    given_up = match.outcome == Match.Outcome.FORFEIT and match.side_count == 2
    if not match.outcome or given_up or side.games_won is None:
        return None
    if side.score is not None:
        return side.score
    return side.points if side.points is not None and shows_points(match) else side.games_won
