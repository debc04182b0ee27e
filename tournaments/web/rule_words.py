"""The rules engine's problems, and its cards, in words."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from scoring.notation import as_french
from scoring.problems import Problem

MESSAGES = {
    "not-a-record": _('A game must be a record such as {"points": [74, 46]}.'),
    "no-result": _("The result is missing: give the winner, the points or the tricks."),
    "missing-field": _("“%(field)s” is missing."),
    "unexpected-field": _(
        "“%(field)s” does not belong in this kind of record: check its spelling or remove it."
    ),
    "not-a-list": _("“%(field)s” must be a list."),
    "wrong-variant": _("The record says “%(value)s”, but this game is “%(expected)s”."),
    "unknown-variant": _("“%(value)s” is not a variant; choose from %(choices)s."),
    "variant-not-played": _("“%(name)s” cannot be played as “%(variant)s”."),
    "unknown-pack": _("“%(value)s” is not a pack; write “italian” or “french”."),
    "not-json": _("This is not JSON, from character %(column)s on. Each game takes one line."),
    "oversized-json": _("This is nested too deeply, or holds too long a number, to be a game."),
    "unknown-side": _(
        "“%(field)s” cannot be %(value)s: a record numbers the sides from 0 to %(last)s."
    ),
    "unknown-seat": _(
        "“%(field)s” cannot be %(value)s: a record numbers the seats from 0 to %(last)s."
    ),
    "seat-sits-out": _("Seat %(seat)s sits this game out, so it cannot be “%(field)s”."),
    "nobody-sits-out": _("Nobody sits out at a table of five."),
    "points-count": _("Give the points of %(expected)s sides, not %(count)s."),
    "points-not-whole": _("Points are whole numbers, and %(value)s is not one."),
    "points-negative": _("Nobody can take %(value)s points; the least is 0."),
    "points-too-high": _("Nobody can take %(value)s points; a game has %(expected)s."),
    "points-total": _("%(addends)s make %(total)s; a game has %(expected)s points."),
    "impossible-points": _(
        "%(points)s is impossible: no card is worth just 1 point. Count the cards again."
    ),
    "wrong-winner": _(
        "The result given does not agree with the points, %(points)s. Check whether the sides are"
        " swapped."
    ),
    "wrong-points": _("The tricks come to %(actual)s, not %(stated)s."),
    "blank-card": _("A card has been left blank."),
    "unknown-card": _("“%(value)s” is not a card. Write its rank and suit, as in “%(example)s”."),
    "pack-needed": _(
        "“%(value)s” is not in the stored form, such as Ad or 3c. To write cards otherwise, add "
        "“pack”: “italian” or “french”."
    ),
    "not-in-french-pack": _(
        "“%(value)s” is not in play: a French pack is used without its 8s, 9s and 10s."
    ),
    "card-not-in-play": _("The %(card)s is not in play: with six players all four 2s are out."),
    "too-many-twos": _("This makes four 2s, but with three players one of them is out."),
    "duplicate-card": _("The %(card)s was already played in trick %(first_trick)s."),
    "not-a-trick": _("A trick must be a list of cards."),
    "trick-size": _("A trick has %(expected)s cards, one for each player, not %(count)s."),
    "incomplete": _("The game is incomplete: it has %(count)s of its %(expected)s tricks."),
    "too-many-tricks": _("A game has %(expected)s tricks, not %(count)s."),
    "seat-list-length": _("“%(field)s” needs a seat for each trick: %(expected)s, not %(count)s."),
    "wrong-trick-winner": _("Seat %(seat)s takes this trick, not seat %(stated_seat)s."),
    "wrong-leader": _("It is seat %(seat)s that leads, not seat %(stated_seat)s."),
    "revoke": _(
        "Seat %(seat)s plays the %(card)s, but did not follow that suit in trick %(first_trick)s."
    ),
    "face-up-too-early": _(
        "The face-up card, the %(card)s, is drawn last and cannot be played before trick "
        "%(earliest)s."
    ),
    "face-up-wrong-seat": _(
        "The face-up card, the %(card)s, comes from the wrong seat: whoever drew it plays card "
        "%(expected)s of this trick, not card %(place)s."
    ),
    "invalid-bid": _("A bid is a whole number from 61 to 120, not %(value)s."),
    "invalid-made": _("“made” is true or false, not %(value)s."),
    "wrong-made": _(
        "The result given does not agree with the points: the calling side took %(actual)s on a "
        "bid of %(bid)s."
    ),
    "wrong-partner": _(
        "The partner is seat %(seat)s, who played the %(card)s, not seat %(stated_seat)s."
    ),
    "wrong-caller-points": _(
        "The calling side's tricks come to %(actual)s points, not %(stated)s."
    ),
    "match-already-over": _(
        "The match was over after game %(decided_after)s. Remove this game or correct an earlier "
        "one."
    ),
    "forfeit-after-result": _(
        "The match was over after game %(decided_after)s, so nobody can forfeit it."
    ),
    "points-needed": _("This match is played to %(target)s points, so each game needs its points."),
    "invalid-game-name": _("A game's name is text of 1 to %(most)s characters, not %(value)s."),
    "invalid-multiplier": _("A multiplier is a whole number from 1 to %(most)s, not %(value)s."),
    "invalid-passed": _("“passed” can only be true, not %(value)s."),
    "totals-not-zero": _(
        "These totals add up to %(total)s, but a table's add up to 0. Check the minus signs."
    ),
    "figures-count": _("Give a figure for each of the %(expected)s sides, not %(count)s."),
    "invalid-figure": _("Give a whole number from %(least)s to %(most)s, not %(value)s."),
    "line-below-games": _(
        "%(stated)s does not fit the games already entered, which stand at %(actual)s. Give the "
        "score of the whole match, or correct those games."
    ),
    "line-past-the-end": _(
        "%(stated)s is impossible: this match ends as soon as a side reaches %(games)s."
    ),
    "line-too-long": _("%(stated)s is too many games: this match has %(games)s."),
    "unknown-game": _(
        "“%(value)s” is not a game whose deals can be checked; choose from %(choices)s."
    ),
    "unknown-suit": _("“%(value)s” is not a suit. Write denari, coppe, spade or bastoni."),
    "not-a-multiple": _("A score in %(name)s is a multiple of %(step)s, and %(value)s is not."),
    "no-settebello": _("%(points)s is too few: in every deal, someone takes the settebello."),
    "twice-in-pile": _("The %(card)s is in the pile twice."),
    "too-many-sweeps": _("A pile of %(count)s cards cannot have made %(sweeps)s scope."),
    "no-declarations": _("Declarations do not count here."),
    "impossible-declarations": _("%(points)s cannot be declared in a deal of %(name)s."),
    "all-tricks-needed": _(
        "With %(points)s, the marks depend on whether the winners took all ten tricks. Say which."
    ),
    "target-not-reached": _("%(points)s is not a final score: nobody has reached %(target)s."),
    "level-at-target": _("%(points)s is not a final score: sides that are level play on."),
    "past-the-target": _(
        "%(points)s is too high: play stops after the deal in which a side reaches %(target)s."
    ),
    "totals-not-taken": _("This match is won on games, so its totals alone do not decide it."),
    "totals-sum": _("%(addends)s make %(total)s; %(games)s deals have %(expected)s points."),
    "total-too-high": _(
        "Nobody can take %(value)s points; %(games)s deals have %(expected)s points."
    ),
    "impossible-totals": _("%(points)s cannot be the totals of %(games)s games. Count again."),
    "totals-below-games": _(
        "%(stated)s does not fit the games already entered, which come to %(actual)s. Give the "
        "totals of the whole match, or correct those games."
    ),
    "totals-after-games": _(
        "All the games are entered, and come to %(actual)s. Enter the deciding game by itself."
    ),
    "level-at-time": _(
        "Time is up with the sides level, and this match needs a winner. Play one more game."
    ),
}

# In place of those, for a problem that names a game of several deals.
OF_A_DEAL = {
    "points-too-high": _("Nobody can take %(value)s points; a deal of %(name)s has %(expected)s."),
    "points-total": _("%(addends)s make %(total)s; a deal of %(name)s has %(expected)s points."),
}
# In place of those, where the players' names are known.
BY_NAME = {
    "revoke": _(
        "%(player)s plays the %(card)s, but did not follow that suit in trick %(first_trick)s."
    ),
}

# Every other sentence that gives Briscola's total. A template has them from `{% briscola_says %}`.
BRISCOLA_WORDS = {
    "in_short": _(
        "Forty cards hold 120 points. Whoever takes 61 or more wins the game; "
        "60-60 is a patta, a draw."
    ),
    "counting": _(
        "When all the cards are played, each side counts its pile. "
        "Taking all 120 points is a cappotto."
    ),
    "card_values": _("From the strongest to the weakest. Each game adds up to 120."),
    "cappotto": _("Cappotto: all 120 points"),
    "slip_check": _("Each game adds up to 120."),
    "bid_multipliers": _(
        "Give each bid once, from 61 to 120, with a multiplier from 1 to %(most)d."
    ),
}

# The fields of a record that a page's form can leave empty.
_FIELDS = {
    "trump": pgettext_lazy("a record's field", "trump"),
    "called": pgettext_lazy("a record's field", "called"),
    "leader": pgettext_lazy("a record's field", "leader"),
    "caller": pgettext_lazy("a record's field", "caller"),
    "partner": pgettext_lazy("a record's field", "partner"),
    "caller_points": pgettext_lazy("a record's field", "caller_points"),
    "sitting_out": pgettext_lazy("a record's field", "sitting_out"),
}
_MOST_SUGGESTED = 4  # a longer list of missing cards helps nobody
_RANKS = {
    "A": pgettext_lazy("card", "ace"),
    "R": pgettext_lazy("card", "king"),
    "C": pgettext_lazy("card", "knight"),
    "F": pgettext_lazy("card", "knave"),
}
_FRENCH_RANKS = _RANKS | {"C": pgettext_lazy("card", "queen"), "F": pgettext_lazy("card", "jack")}
_SUITS = {"d": "denari", "c": "coppe", "s": "spade", "b": "bastoni"}  # the same in every language
_FRENCH_SUITS = {
    "d": pgettext_lazy("card", "diamonds"),
    "c": pgettext_lazy("card", "hearts"),
    "s": pgettext_lazy("card", "spades"),
    "b": pgettext_lazy("card", "clubs"),
}


def card_name(card: str, pack: str = "italian") -> str:
    """A stored card as it is called in that pack: "knight of coppe", or "queen of hearts"."""
    names = {"rank": rank_name(card, pack), "suit": suit_name(card[1], pack)}
    return gettext("%(rank)s of %(suit)s") % names


def rank_name(card: str, pack: str = "italian") -> str:
    rank = as_french(card, pack)[0]
    return str((_RANKS if pack == "italian" else _FRENCH_RANKS).get(rank, rank))


def suit_name(suit: str, pack: str = "italian") -> str:
    return str(_SUITS[suit] if pack == "italian" else _FRENCH_SUITS[suit])


def describe_rule(
    problem: Problem, pack: str = "italian", players: Sequence[str] = (), *, by_deal: bool = False
) -> str:
    """Where the problem is, what it is, and its likely mend, in the active language."""
    code, words = problem.code, _in_words(problem, pack)
    if players and code in BY_NAME:
        sentence = BY_NAME[code] % (words | {"player": players[problem.params["seat"]]})
    else:
        sentence = (OF_A_DEAL if "name" in words and code in OF_A_DEAL else MESSAGES)[code] % words
    missing = problem.params.get("missing", ())
    if 0 < len(missing) <= _MOST_SUGGESTED:
        mend = ngettext(
            "The %(cards)s never appears: it is probably the card that was meant.",
            "These cards never appear: %(cards)s.",
            len(missing),
        )
        sentence += " " + mend % {"cards": listed([card_name(card, pack) for card in missing])}
    place = {"game": problem.game, "trick": problem.trick, "sentence": sentence}
    if problem.game and by_deal:
        in_deal = gettext("Deal %(game)s: %(sentence)s")
        in_trick = gettext("Deal %(game)s, trick %(trick)s: %(sentence)s")
        return (in_trick if problem.trick else in_deal) % place
    if problem.game and problem.trick:
        return gettext("Game %(game)s, trick %(trick)s: %(sentence)s") % place
    if problem.game:
        return gettext("Game %(game)s: %(sentence)s") % place
    if problem.trick:
        return gettext("Trick %(trick)s: %(sentence)s") % place
    return sentence


def _in_words(problem: Problem, pack: str) -> dict[str, object]:
    words: dict[str, object] = {"example": card_name("Ad", pack)}
    for name, value in problem.params.items():
        if name == "card":
            words[name] = card_name(value, pack)
        elif name == "field" and problem.code != "unexpected-field":
            words[name] = _FIELDS.get(value, value)
        elif name in ("seat", "stated_seat"):
            words[name] = value + 1  # people count from 1
        elif name in ("points", "stated", "actual") and isinstance(value, list):
            words[name] = score_line(value)
        else:
            words[name] = with_minus(value) if isinstance(value, int) and value < 0 else value
    if "points" in problem.params:
        words["addends"] = listed([with_minus(total) for total in problem.params["points"]])
    if "count" in problem.params:
        words["last"] = problem.params["count"] - 1
    return words


def score_line(figures: Sequence[int]) -> str:
    """Such as 74-46. A hyphen beside a minus sign would be misread, so a stroke parts those."""
    if min(figures, default=0) >= 0:
        return "-".join(map(str, figures))
    return " / ".join(map(with_minus, figures))


def with_minus(figure: object) -> str:
    """For people to read: a hyphen is too short to be seen. A spreadsheet needs the hyphen."""
    return re.sub(r"(?<!\w)-(?=\d)", "\N{MINUS SIGN}", str(figure))


def listed(items: Sequence[str]) -> str:
    if len(items) == 1:
        return items[0]
    return gettext("%(first)s and %(last)s") % {"first": ", ".join(items[:-1]), "last": items[-1]}
