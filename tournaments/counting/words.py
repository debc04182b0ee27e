"""How each game is played, for the rules page, and a Scopa pile in words."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.scopa import PRIMIERA, Count, Pile
from scoring.variants import SUITS
from tournaments.web.rule_words import BRISCOLA_WORDS

_TEN_EACH = _("Two pairs play, with partners opposite each other. Everyone is dealt ten cards.")
_FOLLOW = _("Everyone plays one card, and must follow the suit that was led if they can.")
_TRUMPS = _(
    "The strongest trump takes the trick. Without one, the strongest card of the suit led takes it."
)
_CAPTURES = (
    _(
        "In turn, everyone plays one card. It takes a card of the same value from the table or, "
        "if there is none, several that add up to it. A card that takes nothing stays there."
    ),
    _("Taking every card on the table is a scopa, except with the last card of the deal."),
    _("Whoever took last has the cards that are left on the table."),
    _(
        "For the primiera, each side adds up its best card in each suit. A side that lacks a suit "
        "loses it to one that has all four."
    ),
)
STEPS: dict[str, tuple[Any, ...]] = {
    "briscola": (
        _("Deal three cards each and turn the next one face up. Its suit is trumps, the briscola."),
        _(
            "The player after the dealer leads, and everyone plays one card. Any card will do: "
            "nobody has to follow suit."
        ),
        _TRUMPS,
        _(
            "Everyone draws a card, starting with the taker, who then leads. The face-up card is "
            "the last one drawn."
        ),
        BRISCOLA_WORDS["counting"],
    ),
    "tressette": (
        _TEN_EACH,
        _FOLLOW,
        _("There are no trumps: the strongest card of the suit led takes the trick."),
    ),
    "marafone": (_TEN_EACH, _("The first to play chooses the suit of trumps."), _FOLLOW, _TRUMPS),
    "sueca": (
        _TEN_EACH,
        _("The dealer shows one of their own cards, and its suit is trumps."),
        _FOLLOW,
        _TRUMPS,
    ),
    "scopa": (
        _(
            "Two players or two pairs play. Deal three cards each and lay four on the table, then "
            "three more each whenever the hands are empty."
        ),
        *_CAPTURES,
    ),
    "scopone": (_("Two pairs play, and the whole pack is dealt at the start."), *_CAPTURES),
    "burraco": (
        _("Two pairs play, with two French packs and their jokers, laying down runs and sets."),
        _("After each deal, each pair counts what it laid down, less what is left in its hands."),
        _("In a tournament, the totals of a round's deals give the pairs their victory points."),
    ),
}


def pile_lines(count: Count) -> Iterator[dict[str, Any]]:
    """For each of the points: its name, each side's figure, and who has it."""
    figures = {
        "cards": (gettext("Cards"), [str(pile.cards) for pile in count.piles]),
        "denari": (gettext("Denari"), [str(pile.denari) for pile in count.piles]),
        "settebello": (
            gettext("Settebello"),
            [gettext("yes") if pile.settebello else gettext("no") for pile in count.piles],
        ),
        "primiera": (gettext("Primiera"), list(map(_primiera, count.piles))),
    }
    for name, (label, sides) in figures.items():
        yield {"point": name, "name": label, "sides": sides, "taker": count.takers[name]}
    if any(napole := [pile.napola for pile in count.piles]):
        sides = [str(worth) for worth in napole]
        taker = napole.index(max(napole))
        yield {"point": "napola", "name": gettext("Napola"), "sides": sides, "taker": taker}


def _primiera(pile: Pile) -> str:
    """Its total, and on a second line its four cards. A suit that is lacking shows as a dash."""
    by_suit = {card[1]: str(PRIMIERA[card[0]]) for card in pile.best}
    addends = "+".join(by_suit.get(suit, "\N{EN DASH}") for suit in SUITS)
    return f"{pile.primiera}\n{addends}"
