"""A tournament or a season as tables for a spreadsheet. The first row holds the headings."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import chain, zip_longest

from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments.entrants.phone_numbers import phones_of
from tournaments.models import Season, Standings, Tournament
from tournaments.placings.selectors import placings_stage
from tournaments.play.entrant_cards import EntrantCard, entrant_cards, team_size
from tournaments.play.matches.cards import MatchCard, Side, match_cards
from tournaments.play.ranking.affiliations import affiliation_lines, district_lines
from tournaments.play.ranking.champions import qualifiers
from tournaments.play.ranking.rows import Backdrop, Line, standings_lines
from tournaments.play.ranking.victory import victory_points_of
from tournaments.play.stages import everyone_goes_on
from tournaments.play.till import takings_of
from tournaments.play.words.games import games_in_words, is_in_deals
from tournaments.play.words.sheets import SHEET_WORDS
from tournaments.play.words.standings import adjusted
from tournaments.seasons.selectors import season_table
from tournaments.web.spreadsheets import MEDIA_TYPES, Cell, Table, write_csv, write_xlsx

SUBJECTS = ("entrants", "matches", "standings", "affiliations")

Export = tuple[str, bytes, str]  # a name for the file, its content and its media type


def export(tournament: Tournament, subject: str, extension: str, *, private: bool) -> Export:
    """With `private`, it also holds what only the club's organisers may see."""
    match subject:
        case "entrants":
            title, table = _("Entrants"), _entrants(tournament, private)
        case "matches":
            title, table = _("Matches"), _matches(tournament)
        case "affiliations":
            title, table = _("Clubs and districts"), _affiliations(tournament)
        case _:
            title, table = _("Standings"), _standings(tournament)
    return _file(tournament.name, title, table, extension)


def export_season(season: Season, extension: str) -> Export:
    """A column for each evening, empty where they were away. The last names those dropped."""
    table = season_table(season)
    evenings = [
        f"{number}. {evening.name if evening else _('An unlisted tournament')}"
        + f" (\N{MULTIPLICATION SIGN}{weight})" * (weight > 1)
        for number, evening, weight in table.numbered
    ]
    rows: list[list[Cell]] = [[_("Rank"), _("Name"), _("Total"), *evenings, _("Evenings dropped")]]
    for line in table.lines:
        points = [round(one.figure, 2) if one.place or one.points else None for one in line.scores]
        dropped = [str(number) for number, score in enumerate(line.scores, 1) if score.dropped]
        rows.append([line.rank, line.name, round(line.total, 2), *points, " + ".join(dropped)])
    return _file(season.name, _("Standings"), rows, extension)


def _file(subject: str, title: str, table: Table, extension: str) -> Export:
    content = write_csv(table) if extension == "csv" else write_xlsx(table, title)
    return f"{slugify(f'{subject} {title}')}.{extension}", content, MEDIA_TYPES[extension]


def _entrants(tournament: Tournament, private: bool) -> Table:
    """Under headings that an import recognises."""
    cards, size = entrant_cards(tournament).values(), team_size(tournament)

    def player(seat: int) -> Callable[[EntrantCard], Cell]:
        return lambda card: card.players[seat].name if seat < len(card.players) else ""

    columns = {_("Player %(number)d") % {"number": seat + 1}: player(seat) for seat in range(size)}
    if size > 1 or any(card.team_name for card in cards):
        columns = {_("Team name"): lambda card: card.team_name, **columns}
    columns[_("Own club or town")] = lambda card: card.affiliation
    if any(len(card.players) < size for card in cards):
        columns[_("Came alone")] = lambda card: _tick(len(card.players) < size)
    columns[_("Withdrawn")] = lambda card: _tick(card.withdrawn)
    if private:
        columns[_("Paid")] = lambda card: _tick(card.paid)
        takings, phones = takings_of(tournament, cards), phones_of(tournament)
        owed = {account.entrant.id: account.owed for account in takings.debts}
        if tournament.fee or takings.taken:
            columns[_("Euros paid")] = lambda card: _euros(card.amount_paid)
            columns[_("Euros owed")] = lambda card: _euros(owed.get(card.id))
        if any(phones.values()):
            columns[_("Phone")] = lambda card: phones.get(card.id, "")
        columns[_("Fixed table")] = lambda card: card.fixed_table
    columns[_("Entrant's number")] = lambda card: card.number
    return [list(columns), *([cell(card) for cell in columns.values()] for card in cards)]


def _euros(amount: Decimal | None) -> Cell:
    return None if amount is None else float(amount)


def _matches(tournament: Tournament) -> Table:
    """A column for each figure, since a spreadsheet would take "2-1" for a date."""
    cards = match_cards(tournament)
    sides = max([2, *(len(card.sides) for card in cards)])
    header = [_("Match"), _("Stage"), _("Round"), _("Group"), _("Table")]
    stages = list(tournament.stages.all())
    in_deals = all(map(is_in_deals, stages))
    figure = _("Deals won") if in_deals else SHEET_WORDS[tournament.sheet_kind.name].figure
    for number in range(1, sides + 1):
        labels = [_("Side"), figure, _("Points")]
        header += [f"{label} {number}" for label in labels]

    def row(card: MatchCard) -> list[Cell]:
        match = card.match
        cells: list[Cell] = [match.number, match.stage.number, card.round_name]
        cells += [match.group, match.table]
        for side in card.sides:
            won = None if card.sheet.has_totals else side.games_won
            cells += [side.name, won if side.score is None else side.score, side.points]
        cells += [None] * (len(header) - len(cells))
        return [*cells, card.winner.name if card.winner else "", " · ".join(card.entries)]

    extra = _extra_columns(tournament, cards)
    rows = ([*row(card), *cells] for card, *cells in zip(cards, *extra.values(), strict=True))
    return [[*header, _("Winner"), _("Deals") if in_deals else _("Games"), *extra], *rows]


def _extra_columns(tournament: Tournament, cards: list[MatchCard]) -> dict[str, list[Cell]]:
    """Dates, venues, line-ups, numbers and the game, each only if it has something to say."""
    columns: dict[str, list[Cell]] = {
        _("Date and time"): [_date(card) for card in cards],
        _("Venue"): [card.venue for card in cards],
    }
    played = {card.match.pk for card in cards if card.has_teams and card.sheet.games}
    sides = (side for card in cards if card.match.pk in played for side in card.sides)
    if any(side.player_names != side.name for side in sides):
        for side in (0, 1):
            columns[_("Who played for side %(number)d") % {"number": side + 1}] = [
                card.sides[side].player_names if card.match.pk in played else "" for card in cards
            ]
    for side in range(max((len(card.sides) for card in cards), default=0)):
        heading = _("Entrant's number, side %(number)d") % {"number": side + 1}
        columns[heading] = [_numbers(card.sides[side : side + 1]) for card in cards]
    earned = [victory_points_of(card.match) for card in cards]
    for side in (0, 1):
        columns[f"{_('VP')} {side + 1}"] = [both[side] if both else "" for both in earned]
    columns[_("Card game")] = [games_in_words(tournament, [card.match.stage]) for card in cards]
    return {heading: cells for heading, cells in columns.items() if set(cells) - {""}}


def _date(card: MatchCard) -> str:
    if card.starts_at:
        return f"{card.starts_at.astimezone(card.match.stage.tournament.zone):%Y-%m-%d %H:%M}"
    return _("Date to be arranged") if card.match.awaits_a_date else ""


def _numbers(sides: Sequence[Side]) -> str:
    return " + ".join(str(entrant.number) for side in sides for entrant in side.entrants)


def _standings(tournament: Tournament) -> Table:
    stages = list(tournament.stages.all())
    in_deals, game = all(map(is_in_deals, stages)), games_in_words(tournament, stages)
    figures = {
        "wins": _("Wins"),
        "draws": _("Draws"),
        "losses": _("Losses"),
        "games_won": _("Deals won") if in_deals else _("Games won"),
        "games_lost": _("Deals lost") if in_deals else _("Games lost"),
        "points_for": _("Points for"),
        "points_against": _("Points against"),
        "score": _("Score"),
    }
    if placings_stage(tournament):
        figures = {}
    overall, lines = standings_lines(tournament), _lines_by_stage(tournament)
    notes: dict[str, list[str]] = defaultdict(list)
    every = (one for line in chain.from_iterable(lines.values()) for one in line.adjustments)
    for one in dict.fromkeys(every):  # a carried table repeats those of the stage before
        notes[one.entrant_id].append(adjusted(one))
    tables = tournament.stages.filter(number__in=lines)
    apart = sum(not stage.carry_over for stage in tables)
    extras: dict[str, Callable[[Line], Cell]] = {
        _("Entrant's number"): lambda line: line.entrant.number
    }
    if any(line.prize for line in overall):
        extras[_("Prize")] = lambda line: str(line.prize or "")
    if any(notes.values()):
        extras[_("Penalties and bonuses")] = lambda line: " · ".join(notes[line.entrant.id])
    extras[_("Withdrawn")] = lambda line: _tick(line.entrant.withdrawn)
    if figures:
        extras[_("About the score")] = lambda line: _about_the_score(line, apart)
    extras[_("Card game")] = lambda line: game
    if districts := district_lines(tournament):
        of = {pk: district for district in districts for pk in district.entrants}
        ranks: dict[str, Cell] = {pk: district.rank for pk, district in of.items()}
        extras[_("Club or district")] = lambda line: str(of.get(line.entrant.id, ""))
        extras[_("District's place")] = lambda line: ranks.get(line.entrant.id, "")
    if tournament.state == Tournament.State.FINISHED and (on := qualifiers(tournament, overall)):
        through = {line.entrant.id for line in on}
        extras[_("Through to the final")] = lambda line: _tick(line.entrant.id in through)
    rows: Table = [
        [
            line.rank,
            line.entrant.name,
            line.entrant.player_names,
            *(line.known_row[name] for name in figures),
            *(cell(line) for cell in extras.values()),
        ]
        for line in overall
    ]
    return [[_("Rank"), _("Name"), _("Players"), *figures.values(), *extras], *rows]


def _about_the_score(line: Line, stages: int) -> str:
    """What is in the score that the row's wins do not account for, or the other way round."""
    row, notes = line.row, []
    if stages > 1:
        note = _("The score is that of stage %(number)d; the other figures cover every stage.")
        notes.append(note % {"number": row["stage"]})
    if row["byes"]:
        notes.append(_("Rounds with no opponent: %(count)d.") % {"count": row["byes"]})
    if line.adjustments:
        notes.append(_("It includes penalties or bonuses."))
    return " ".join(notes)


def _affiliations(tournament: Tournament) -> Table:
    headings: list[Cell] = [_("Stage"), _("Rank"), _("Club or district"), _("Entrants"), _("Score")]
    if districts := district_lines(tournament):
        stages = list(tournament.stages.all())
        stage = stages[0].number if len(stages) == 1 else ""  # the table spans them all
        totals: Table = [
            [
                *(stage, line.rank, line.affiliation, len(line.entrants), line.score),
                *(str(line.prize or ""), " · ".join(line.notes)),
            ]
            for line in districts
        ]
        return [[*headings, _("Prize"), _("Penalties and bonuses")], *totals]
    lines = _lines_by_stage(tournament)
    ranked = list(tournament.stages.filter(number__in=lines))
    rows: Table = [
        [stage.number, line.rank, line.affiliation, len(line.entrants), line.score]
        for stage, later in zip_longest(ranked, ranked[1:])
        if stage.has_table and not everyone_goes_on(stage, later)
        for line in affiliation_lines(lines.get(stage.number, []))
    ]
    return [headings, *rows]


def _lines_by_stage(tournament: Tournament) -> dict[int, list[Line]]:
    ranked = tournament.standings.exclude(stage_number=Standings.OVERALL).order_by("stage_number")
    numbers, about = ranked.values_list("stage_number", flat=True), Backdrop(tournament)
    return {number: standings_lines(tournament, number, about) for number in numbers}


def _tick(value: bool) -> str:
    return "x" if value else ""
