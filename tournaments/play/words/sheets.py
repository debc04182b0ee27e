"""Score sheets in words, so that a result entered the wrong way round is seen at once."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.text import capfirst
from django.utils.translation import (
    gettext,
    ngettext_lazy,
)
from django.utils.translation import gettext_lazy as _

from scoring.card_games import BRISCOLA, OTHER
from scoring.game import Game
from scoring.match import MatchScore
from tournaments.formats.sheets import SHEETS
from tournaments.models import Stage, Tournament
from tournaments.play.matches.sheets import totals_come_first
from tournaments.play.words.games import words_of
from tournaments.web.rule_words import BRISCOLA_WORDS, score_line

OF_A_GAME = {
    "game": _("Game"),
    "save": _("Save the game"),
    "send": _("Send the game"),
    "add": _("Add the game"),
    "undo": _("Undo the last game"),
    "take_back": _("Take back the last game"),
    "send_as_next": _("Send it as the next game"),
    "one_by_one": _("Game by game"),
    "total_after": _("Total after game"),
    "how_to_remove": _("To take a game off the sheet, empty its boxes."),
}
OF_A_DEAL = {
    "game": _("Deal"),
    "save": _("Save the deal"),
    "send": _("Send the deal"),
    "add": _("Add the deal"),
    "undo": _("Undo the last deal"),
    "take_back": _("Take back the last deal"),
    "send_as_next": _("Send it as the next deal"),
    "one_by_one": _("Deal by deal"),
    "total_after": _("Total after deal"),
    "how_to_remove": _("To take a deal off the sheet, empty its boxes."),
}


def _game_of_points(game: Game, names: Sequence[str]) -> str:
    if game.games_won:
        return _line_sentence(game.games_won, names)
    if game.totals:
        totals = (f"{name} {total}" for name, total in zip(names, game.totals, strict=True))
        return gettext("Totals: %(totals)s") % {"totals": ", ".join(totals)}
    outcome = _outcome_sentence(game, names)
    if game.running and game.game_winner is not None:
        # It may not be the side that took this deal.
        facts = {
            "name": names[game.game_winner],
            "score": _best_first(game.running, game.game_winner),
        }
        ending = gettext("the game goes to %(name)s %(score)s") % facts
        return f"{outcome} · {ending}"
    if game.running:
        # The sides keep the order that they have in the deal's own figures.
        score = score_line([game.running[side] for side in _order(game.points or (), game.winner)])
        so_far = gettext("so far %(score)s") % {"score": score}
        return f"{outcome} · {so_far}"
    is_named = game.marks and game.record["game"] != OTHER.name
    return f"{capfirst(game.record['game'])}: {outcome}" if is_named else outcome


def _outcome_sentence(game: Game, names: Sequence[str]) -> str:
    points = _best_first(game.points or game.marks or (), game.winner)
    if game.winner is None:
        return f"{gettext('Patta')} {points}".strip()
    facts = {"name": names[game.winner], "points": points}
    if game.awarded:
        return gettext("Awarded to %(name)s by the referee") % facts
    if game.cappotto:
        return gettext("Cappotto! Won by %(name)s %(points)s") % facts
    return (gettext("Won by %(name)s %(points)s") % facts).strip()


def _line_sentence(line: Sequence[int], names: Sequence[str]) -> str:
    if len(line) > 2 or line[0] == line[1]:
        return gettext("Games won: %(line)s") % {"line": "-".join(map(str, line))}
    facts = {"line": _best_first(line, None), "name": names[line.index(max(line))]}
    return gettext("%(line)s to %(name)s") % facts


def _order(figures: Sequence[int], winner: int | None) -> list[int]:
    """The sides from the highest figure down, or from the lowest up if that one won."""
    lowest_won = winner is not None and bool(figures) and figures[winner] < max(figures)
    return sorted(range(len(figures)), key=figures.__getitem__, reverse=not lowest_won)


def _best_first(figures: Sequence[int], winner: int | None) -> str:
    return score_line([figures[side] for side in _order(figures, winner)])


def _house_rules(tournament: Tournament, with_patta: bool) -> list[str]:
    patta = [tournament.get_patta_display()] if with_patta else []
    swap = [gettext("The 2 or 7 of trumps may be swapped for the face-up card")]
    return patta + (swap if tournament.trump_swap else [])


class SheetWords(NamedTuple):
    """The defaults are those of a sheet of card points."""

    usual_length: Any
    desk_hint: Any
    phone_hint: Any
    figure: Any = _("Games won")
    opponents: Any = _("You play against")
    slip_heading: Any = _("Card points in game")
    slip_check: Any = BRISCOLA_WORDS["slip_check"]
    totals: Any = _("The card points of all the games are added up.")
    phrases: Mapping[str, Any] = OF_A_GAME
    so_many: Any = ngettext_lazy("%(games)d game", "%(games)d games", "games")
    how_to_correct: Any = _(
        "To correct a game, retype its points. A box that you empty is worked out from the rest."
    )
    keys_hint: Any = ""
    other_endings: Any = _("No points, time called, forfeit")
    handed_in_whole: Any = _(
        "Up to game %(number)s, the score was handed in whole. To enter those games one by one, "
        "empty the boxes at the top."
    )
    sentence: Callable[[Game, Sequence[str]], str] = _game_of_points
    # What to add to that sentence, where two phones may disagree on something that it leaves out.
    detail: Callable[[Game], str] = lambda game: ""
    house_rules: Callable[[Tournament, bool], list[str]] = _house_rules
    # For the regulation, where the usual sentences do not fit.
    length: Any = None
    hands_in: Any = None


# By kind of sheet. Any other kind adds its own, in `sheets.words`.
SHEET_WORDS = {
    "two-sides": SheetWords(
        usual_length=_("Best of 3 games."),
        desk_hint=_(
            "Type one side's points and press Enter. Type both to have them cross-checked."
        ),
        phone_hint=_("Type one side's points; the other's are worked out."),
    ),
    "three-sides": SheetWords(
        usual_length=_("3 games, so that each player deals once."),
        desk_hint=_("Type two players' points and press Enter. The third's are worked out."),
        phone_hint=_("Type the points of every side but one."),
    ),
}

GAMES_WON_WORDS = SHEET_WORDS["two-sides"]._replace(
    desk_hint=_(
        "Type the games won, upper side first, such as 2-1, and press Enter. "
        "Or tap the winner of each game."
    ),
    phone_hint=_("When the match is over, tap the score under the winner's name."),
    other_endings=_("Patta, time called, forfeit"),
    slip_heading=_("Put a cross for the winner of game"),
    slip_check=_("Hand in the games won by each side."),
)
FREE_SCORE_WORDS = SHEET_WORDS["two-sides"]._replace(
    desk_hint=_("Type each game's final score, both sides' figures, and press Enter."),
    phone_hint=_("Type both sides' scores."),
    slip_heading=_("Score in game"),
    slip_check=_("The higher score wins the game."),
    how_to_correct=_("To correct a score, retype it."),
)
MIXED_WORDS = FREE_SCORE_WORDS._replace(
    desk_hint=_("Each table says which game is due. Type its score and press Enter."),
    phone_hint=_("Type the score of the game that is named here."),
)


def sheet_words(stage: Stage) -> SheetWords:
    tournament = stage.tournament
    hand_in, words = tournament.hand_in(stage), variant_words(tournament.variant)
    if hand_in.takes_games_won:
        return GAMES_WON_WORDS
    games = range(len(hand_in.game_names) or 1)
    if len({(hand_in.free_game(game), hand_in.deal_of(game)) for game in games}) > 1:
        words = MIXED_WORDS
    elif hand_in.free_game(0):
        words = FREE_SCORE_WORDS
    elif hand_in.deal_of(0) is not BRISCOLA:
        words = _words_of_deals(tournament, words)
        hint = _("Type both sides' totals for the whole match, each followed by Enter.")
        return words._replace(desk_hint=hint) if totals_come_first(stage) else words
    if tournament.lowest_wins:
        return words._replace(slip_check=_("The lower score wins."))
    return words


def _words_of_deals(tournament: Tournament, usual: SheetWords) -> SheetWords:
    game = tournament.card_game
    checks = []
    if game.total:
        checks.append(gettext("Each deal adds up to %(total)d.") % {"total": game.total})
    else:
        usual = FREE_SCORE_WORDS._replace(
            desk_hint=_("Type both sides' scores in the deal, each followed by Enter.")
        )
    if game.takes_declarations and tournament.declarations:
        checks.append(gettext("Write declarations apart, as 7+3."))
    if game.marks and tournament.game_target:
        checks.append(gettext("Circle a deal in which a side took all ten tricks."))
    checks.append(str(words_of(game).scoring) if game.figures.step > 1 else "")
    checks.append(gettext("The lower score wins.") if tournament.lowest_wins else "")
    return usual._replace(
        phrases=OF_A_DEAL,
        how_to_correct=FREE_SCORE_WORDS.how_to_correct,
        slip_heading=_("Points in deal"),
        slip_check=" ".join(filter(None, checks)),
    )


def variant_words(variant: str) -> SheetWords:
    return SHEET_WORDS[SHEETS[variant].name]


def signed(score: int) -> str:
    """A score that can be negative, as it is written at the table: +2, 0, -1."""
    return f"{score:+d}".replace("-", "\N{MINUS SIGN}") if score else "0"


def game_sentence(game: Game, names: Sequence[str], variant: str) -> str:
    """For example, "Won by Rossi / Bianchi 74-46". `names` go by side."""
    return variant_words(variant).sentence(game, names)


def forfeit_sentence(score: MatchScore, names: Sequence[str]) -> str:
    if not score.forfeit:
        return ""
    absent = ", ".join(names[side] for side in score.forfeit)
    sentence = gettext("Retired: %(names)s") if score.games else gettext("Forfeit by %(names)s")
    return sentence % {"names": absent}


def match_sentence(score: MatchScore, names: Sequence[str]) -> str:
    """How the match ended; empty while it goes on."""
    if not score.over:
        return ""
    if score.winner is None:
        return gettext("No winner") if score.forfeit else gettext("The match is drawn")
    games = _final_score(score) if len(names) == 2 and not score.forfeit else ""
    facts = {"name": names[score.winner], "games": games}
    return (gettext("The match goes to %(name)s %(games)s") % facts).strip()


def _final_score(score: MatchScore) -> str:
    """A match of one game has that game's score, where Briscola's would say 1-0."""
    last = score.games[-1]
    own = (
        last.name != BRISCOLA.name
        and score.played <= 1
        and (last.running or last.marks or last.points)
    )
    is_whole = score.played == last.ends_game or not last.running
    figures = own if own and is_whole else score.standing
    if len(set(figures)) == 1 and score.points and last.name != BRISCOLA.name:
        # Time was called with the games level.
        figures = score.running if score.running and len(set(score.running)) > 1 else score.points
    return _best_first(figures, score.winner)


def entry_sentences(
    score: MatchScore, names: Sequence[str], variant: str, *, time_called: bool
) -> list[str]:
    """A sentence for each thing entered, in order."""
    games = [game_sentence(game, names, variant) for game in score.games if game.ok]
    endings = [forfeit_sentence(score, names), gettext("Time was called") if time_called else ""]
    return [*games, *filter(None, endings)]


def game_phrase(variant: str, name: str) -> str:
    return str(variant_words(variant).phrases[name])
