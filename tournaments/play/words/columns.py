"""What a stage's table shows beside the score, and how that score is earned."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.models import Stage
from tournaments.play.stages import table_size
from tournaments.play.words.sheets import SHEET_WORDS
from tournaments.play.words.standings import CREDIT_NOTE
from tournaments.play.words.tiebreaks import TIEBREAK_WORDS, Term, terms_of
from tournaments.standings.tally import TableRules
from tournaments.standings.tiebreaks import TIEBREAKS
from tournaments.standings.victory_points import ALL, VictoryTable

StoredRow: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Column:
    heading: str
    cell: Callable[[StoredRow], str]
    on_phone: bool = True


def columns_for(stage: Stage, rows: Sequence[StoredRow]) -> list[Column]:
    two_sided, terms = stage.traits.two_sided, terms_of(stage)
    knows_games = all(row.get("knows_games", True) for row in rows)
    columns = [
        Column(pgettext("matches", "Played"), _played, on_phone=not two_sided),
        Column(pgettext("matches", "Won"), _count("wins")),
    ]
    if two_sided:
        if any(row["draws"] for row in rows):
            columns.append(Column(pgettext("matches", "Drawn"), _count("draws")))
        columns.append(Column(pgettext("matches", "Lost"), _count("losses")))
    if stage.takes("bye_points") and any(row["byes"] for row in rows):
        columns.append(Column(_("Sat out"), _count("byes")))
    if two_sided:
        if knows_games and not stage.victory_points:
            heading = _("Deals") if Term.DEALS in terms else _("Games")
            columns.append(Column(heading, _credited("games_won", "games_lost")))
        if stage.tournament.hand_in(stage).gives_points:
            points = _credited("points_for", "points_against")
            heading = _("Points scored") if Term.POINTS in terms else _("Card points")
            if stage.victory_points:  # the difference is what settles a tie
                columns.append(Column(_("Difference"), _difference))
            columns.append(Column(heading, points, on_phone=False))
    else:
        if knows_games:
            columns.append(Column(_("Games won"), _credited("games_won")))
        if stage.ranking == "placings" and any(row["points_for"] for row in rows):
            columns.append(Column(_("Card points"), _credited("points_for")))
    return columns + [
        Column(str(TIEBREAK_WORDS[rule].name), _tiebreak(rule), on_phone=False)
        for rule in stage.tiebreaks
        if TIEBREAKS[rule].figure and rule in rows[0]["values"]
    ]


def scoring_sentences(stage: Stage, rules: TableRules, *, has_rests: bool = True) -> list[str]:
    terms = terms_of(stage)
    if rules.ranking == "placings":
        sentences = _placing_sentences(stage)
    elif rules.victory:
        sentences = _victory_sentences(rules.victory)
    elif rules.ranking == "games-won" and Term.DEALS in terms:
        sentences = [_("Every deal won is a point, even in a match that is lost.")]
    elif rules.ranking == "card-points" and Term.POINTS in terms:
        sentences = [_("The points are those scored at the table, added up.")]
    elif rules.ranking == "games-won":
        sentences = [_("Every game won is a point, even in a match that is lost.")]
    elif rules.ranking == "card-points":
        sentences = [_("The points are the card points taken, added up.")]
    elif rules.score_points:
        others = _("Any other win is worth %(win)s, a draw %(draw)s and a loss 0.")
        points = {"win": _figure(rules.win), "draw": _figure(rules.draw)}
        sentences = [f"{score_line_sentence(rules.score_points)}.", others % points]
    elif rules.ranking == "results":
        points = {"win": _figure(rules.win), "draw": _figure(rules.draw)}
        sentences = [_("Points: %(win)s for a win, %(draw)s for a draw.") % points]
    else:
        sentences = [str(SHEET_WORDS[stage.tournament.sheet_kind.name].totals)]
    if rules.score_sign < 0:
        sentences.append(_("The lowest total comes first, so a penalty adds points."))
        sentences.append(_("A match that is missed counts as the worst score of any match."))
    if rules.counts_games:
        sentences.append(_("A win by forfeit counts as %(games)s-0.") % {"games": rules.sweep})
    elif rules.ranking == "card-points":
        sentences.append(_("A win by forfeit is worth the entrant's own average."))
    # With drawn opponents, someone is a match short only if the number of matches is odd.
    has_byes = stage.is_round_by_round or (stage.takes("matches_each") and stage.matches_each % 2)
    has_byes = has_byes and has_rests
    if has_byes and rules.bye is None:
        sentences.append(_("Sitting out a round is worth the entrant's own average."))
    elif has_byes and rules.victory:
        sentence = _("A rest gives %(victory)s victory points and %(points)s points of difference.")
        lead = rules.victory.least_lead(rules.bye or 0)
        sentences.append(sentence % {"victory": _figure(rules.bye), "points": lead})
    elif has_byes:
        sentences.append(
            _("Points for sitting out a round: %(bye)s.") % {"bye": _figure(rules.bye)}
        )
    return sentences


def _placing_sentences(stage: Stage) -> list[str]:
    size = table_size(stage)
    points = ", ".join(map(str, range(size, 0, -1)))
    sentences = [
        _("Points go by the place at each table: %(points)s, from the first to the last.")
        % {"points": points},
        _("Those who are level at a table share the points of their places."),
    ]
    if stage.tables_of_six and stage.tournament.sheet_kind.spare_seats:
        sentence = _("A table of six also runs from %(most)s down to 1, in even steps.")
        sentences.append(sentence % {"most": size})
    return sentences


def _victory_sentences(table: VictoryTable) -> list[str]:
    bands = "; ".join(f"{margin}: {shared}" for margin, shared in table.bands)
    forfeit = _(
        "A win by forfeit gives %(victory)s victory points and %(points)s points of difference. "
        "The side that forfeits gets none, and %(against)s points against."
    )
    credits = {"victory": table.rest, "points": table.least_lead(table.rest)}
    return [
        _("The two sides share 20 victory points (VP), by the difference between their totals."),
        f"{bands}.",
        forfeit % (credits | {"against": table.least_lead(ALL)}),
    ]


def score_line_sentence(score_points: Mapping[tuple[int, ...], float]) -> str:
    lines = (
        _("%(points)s for %(won)s-%(lost)s") % {"points": _figure(points), "won": won, "lost": lost}
        for (won, lost), points in score_points.items()
    )
    return _("Points by score: %(lines)s") % {"lines": "; ".join(lines)}


def credit_note(stage: Stage, rules: TableRules) -> str:
    """The footnote for rows with a bye or a forfeit."""
    if rules.victory:
        return _("It includes the points that are credited for a rest or a forfeit.")
    if rules.ranking == "card-points" and terms_of(stage):
        return _(
            "A bye or a win by forfeit is credited at the entrant's own average, or at "
            "everyone's until it has played. A match that is missed counts as 0, or as the worst "
            "score of any match if that is worse."
        )
    if terms_of(stage):
        return _(
            "For a bye or a forfeit, the points scored are credited at the entrant's own average, "
            "or at everyone's until it has played. A side that forfeits gets its average the "
            "losing way round."
        )
    if rules.counts_games:
        return _(
            "A forfeit counts as %(games)s-0 in games, and so does a bye that is worth a win. "
            "Card points, and any other round sat out, are credited at the entrant's own average."
        ) % {"games": rules.sweep}
    if rules.ranking == "card-points":
        return _(
            "A bye or a win by forfeit is credited at the entrant's own average, or at "
            "everyone's until it has played. A side that forfeits takes no card points."
        )
    return str(CREDIT_NOTE)


def _count(name: str) -> Callable[[StoredRow], str]:
    return lambda row: str(row[name])


def _played(row: StoredRow) -> str:
    """A bye that counts as a win is among them, so that the row adds up."""
    return str(row["wins"] + row["draws"] + row["losses"])


def _difference(row: StoredRow) -> str:
    if row["points_for"] is None:
        return _figure(None)
    lead: float = row["points_for"] - row["points_against"]
    return "+" * (lead > 0) + _figure(lead, 1)


def _tiebreak(rule: str) -> Callable[[StoredRow], str]:
    return lambda row: _figure(row["values"][rule])


def _credited(*names: str) -> Callable[[StoredRow], str]:
    def cell(row: StoredRow) -> str:
        if row[names[0]] is None or row.get("no_show"):
            return _figure(None)
        between = " / " if any(row[name] < 0 for name in names) else "\N{EN DASH}"
        figures = between.join(_figure(row[name], 1) for name in names)
        return figures + ("*" if row["credited"] else "")

    return cell


def _figure(number: float | None, digits: int = 2) -> str:
    if number is None:
        return "\N{EN DASH}"
    rounded = round(number, digits)
    return str(int(rounded)) if rounded == int(rounded) else number_format(rounded)
