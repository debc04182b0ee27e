"""The words of chiamata's sheet. The app imports each feature's `words` as it starts."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext_lazy, npgettext_lazy, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from scoring.card_games import BRISCOLA
from scoring.game import Game
from tournaments.formats.sheets import CONTRACTS
from tournaments.models import Tournament
from tournaments.play.words.sheets import SHEET_WORDS, SheetWords, signed

OF_A_DEAL = {
    "game": pgettext_lazy("chiamata", "Game"),
    "save": pgettext_lazy("chiamata", "Save the game"),
    "send": pgettext_lazy("chiamata", "Send the game"),
    "add": pgettext_lazy("chiamata", "Add the game"),
    "undo": pgettext_lazy("chiamata", "Undo the last game"),
    "take_back": pgettext_lazy("chiamata", "Take back the last game"),
    "send_as_next": pgettext_lazy("chiamata", "Send it as the next game"),
    "one_by_one": pgettext_lazy("chiamata", "Game by game"),
    "total_after": pgettext_lazy("chiamata", "Total after game"),
    "how_to_remove": pgettext_lazy("chiamata", "To take a game off the sheet, empty its boxes."),
}


def _deal_sentence(game: Game, names: Sequence[str]) -> str:
    if game.totals:
        totals = (f"{name} {signed(total)}" for name, total in zip(names, game.totals, strict=True))
        return gettext("Totals: %(totals)s") % {"totals": ", ".join(totals)}
    if game.fault is not None:
        return gettext("Fault by %(name)s: dealt again") % {"name": names[game.fault]}
    if game.passed:
        return _pass_sentence(game)
    times = f" (\N{MULTIPLICATION SIGN}{game.multiplier})" if game.multiplier > 1 else ""
    return _contract_sentence(game, names) + times


def _pass_sentence(game: Game) -> str:
    if game.doubles_next:
        return gettext("All passed: the next deal counts double")
    return (
        gettext("All passed: dealt again")
        if game.dealt_again
        else gettext("All passed: 0 for everyone")
    )


def _contract_sentence(game: Game, names: Sequence[str]) -> str:
    caller = game.record["caller"]
    facts = {
        "caller": names[caller],
        "partner": names[game.partner or 0],
        "bid": game.record["bid"],
        "outcome": gettext("failed") if game.made_by is None else gettext("made"),
    }
    if game.partner == caller:
        return gettext("%(caller)s calls %(bid)d alone: %(outcome)s") % facts
    return gettext("%(caller)s calls %(bid)d with %(partner)s: %(outcome)s") % facts


def _points_taken(game: Game) -> str:
    points = game.caller_points
    return "" if points is None else f" ({points}-{BRISCOLA.total - points})"


def _house_rules(tournament: Tournament, with_patta: bool) -> list[str]:
    rules = [
        gettext("The caller wins or loses 2 and the partner 1; the others lose or win 1 each"),
        gettext("A 60-60 is the caller's loss"),
        tournament.get_all_pass_display(),
        gettext(
            "Whoever makes a fault gives 1 to each of the others, and the cards are dealt again"
        ),
    ]
    high_bid = gettext("From a bid of %(bid)s, scores count ×%(factor)s")
    rules += [high_bid % {"bid": bid, "factor": by} for bid, by in tournament.bid_multipliers]
    if (factor := tournament.cappotto_multiplier) > 1:
        rules.append(gettext("A cappotto counts ×%(factor)s") % {"factor": factor})
    return rules


SHEET_WORDS[CONTRACTS.name] = SheetWords(
    usual_length=_("5 games, so that each player deals once."),
    desk_hint=_(
        "Mark the caller and the partner: the same player twice if they called their own "
        "card. Then type their points, or press Made or Failed."
    ),
    phone_hint=_("Mark the caller and the partner, then type the points that they took."),
    figure=_("Score"),
    opponents=_("At your table"),
    slip_heading=_("Each player's score in game"),
    slip_check=_("Each game's scores add up to 0."),
    totals=_("The scores of all the games are added up."),
    phrases=OF_A_DEAL,
    other_endings=_("Time called, or a forfeit"),
    handed_in_whole=_(
        "The table handed in its totals. To go by the deals instead, empty the boxes at the top."
    ),
    so_many=npgettext_lazy("chiamata", "%(games)d game", "%(games)d games", "games"),
    how_to_correct=_("A caller who called their own card is also the partner."),
    keys_hint=_("The number keys choose the players."),
    length=ngettext_lazy(
        "Each table plays one deal.", "Each table plays %(games)s deals.", "games"
    ),
    hands_in=_("The table hands in its deals, or each player's total."),
    sentence=_deal_sentence,
    detail=_points_taken,
    house_rules=_house_rules,
)
