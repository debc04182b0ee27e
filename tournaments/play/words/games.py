"""Each card game in words: how a deal scores, and the rules that a tournament plays it by."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from scoring.card_games import BRISCOLA, CARD_GAMES, CardGame
from tournaments.formats.sheets import games_with
from tournaments.models import Stage, Tournament
from tournaments.web.rule_words import listed

THIRDS = ("", "\N{VULGAR FRACTION ONE THIRD}", "\N{VULGAR FRACTION TWO THIRDS}")


class GameWords(NamedTuple):
    name: Any = ""  # within a sentence, where Italian has no capital
    scoring: Any = ""  # it may quote the deal's `total`
    declarations: Any = ""
    ending: Any = _("A game ends when a side reaches %(target)s points, and the higher score wins.")


_THIRDS = _(
    "An ace is worth 1 point, and each 3, 2 and court card a third. The last trick is worth 1. "
    "Each side drops its fraction, so a deal has %(total)s points."
)
_PILES = _(
    "One point each goes to the most cards, the most denari, the settebello and the primiera; "
    "a tie gives it to nobody. Each scopa adds 1."
)
GAME_WORDS = {
    "briscola": GameWords(pgettext_lazy("in a sentence", "Briscola")),
    "tressette": GameWords(
        pgettext_lazy("in a sentence", "Tressette"),
        _THIRDS,
        _(
            "Declarations count: 3 points for three aces, 2s or 3s, or for the ace, 2 and 3 of a "
            "suit, and 4 for four aces, 2s or 3s"
        ),
    ),
    "marafone": GameWords(
        pgettext_lazy("in a sentence", "Marafone"),
        _THIRDS,
        _("The ace, 2 and 3 of trumps may be declared, for 3 points"),
    ),
    "scopa": GameWords(pgettext_lazy("in a sentence", "Scopa"), _PILES),
    "scopone": GameWords(pgettext_lazy("in a sentence", "Scopone"), _PILES),
    "sueca": GameWords(
        pgettext_lazy("in a sentence", "Sueca"),
        _("A deal has %(total)s points: ace 11, 7 10, king 4, jack 3 and queen 2."),
        ending=_(
            "A deal gives 1 mark from 61 points, 2 from 91, and 4 for all ten tricks. A game ends "
            "when a side has %(target)s marks."
        ),
    ),
    "burraco": GameWords(
        pgettext_lazy("in a sentence", "Burraco"),
        _("A score is a multiple of 5, and may be below zero."),
    ),
}


def words_of(game: CardGame) -> GameWords:
    return GAME_WORDS.get(game.name, GameWords())


def scoring_sentence(game: CardGame) -> str:
    return str(words_of(game).scoring) % {"total": game.total}


def how_to_play(game: CardGame) -> str:
    return gettext("How to play %(game)s") % {"game": words_of(game).name}


def in_points(game: CardGame, parts: int) -> str:
    """Such as 11, or Tressette's 2⅓."""
    whole, rest = divmod(parts, game.parts)
    return f"{whole or ''}{THIRDS[rest]}" if rest else str(whole)


def usual_match(game: CardGame) -> str:
    facts = {"games": game.usual_deals or game.usual_best_of, "target": game.usual_target}
    facts["needed"] = game.usual_best_of // 2 + 1
    if game.usual_deals:
        return gettext("%(games)s deals, added up.") % facts
    if not game.usual_target:
        return gettext("A single game.")
    if game.usual_best_of == 1:
        return gettext("A single game, to %(target)s.") % facts
    # xgettext: no-python-format
    return gettext("Best of %(games)s games, each to %(target)s.") % facts


def game_titles_of(tournament: Tournament, stages: Iterable[Stage]) -> list[str]:
    """Each game that is played, once, in the order in which it comes."""
    names = [name for stage in stages for name in stage.game_names or [tournament.game_title]]
    titles = {name.casefold(): capfirst(name) for name in names or [tournament.game_title]}
    return list(titles.values())


def games_in_words(tournament: Tournament, stages: Iterable[Stage] | None = None) -> str:
    """Such as "Marafone", "Tressette and Briscola", or "Tressette a perdere"."""
    titles = game_titles_of(tournament, tournament.stages.all() if stages is None else stages)
    # A name that the organiser typed is left as it is.
    if tournament.lowest_wins and not tournament.game_name and titles == [tournament.game_title]:
        return gettext("%(game)s (lower score wins)") % {"game": titles[0]}
    return listed(titles)


def games_in_a_sentence(tournament: Tournament, stages: Iterable[Stage]) -> str:
    titles = game_titles_of(tournament, stages)
    return listed([str(GAME_WORDS.get(one.casefold(), GameWords(one)).name) for one in titles])


def games_played(tournament: Tournament, stages: Iterable[Stage]) -> list[CardGame]:
    """Those of them that are declared."""
    titles = game_titles_of(tournament, stages)
    return [CARD_GAMES[name] for title in titles if (name := title.casefold()) in CARD_GAMES]


def ending_sentences(tournament: Tournament, stages: Iterable[Stage]) -> list[str]:
    """When a game is over, and who has won it."""
    titles, target = game_titles_of(tournament, stages), tournament.game_target
    if not target:
        return [gettext("The lower score wins.")] if tournament.lowest_wins else []
    sentences = []
    for title in titles:
        game = CARD_GAMES.get(title.casefold())
        if game is BRISCOLA and len(titles) > 1:
            continue
        if tournament.lowest_wins:
            ending = gettext(
                "A game ends when a side reaches %(target)s points, and the lower score wins."
            )
        else:
            ending = (words_of(game) if game else GameWords()).ending
        sentence = ending % {"target": target}
        sentences.append(
            f"{title}: {sentence[0].lower()}{sentence[1:]}" if titles[1:] else sentence
        )
    return sentences and [*sentences, gettext("Sides that are level play on.")]


def rules_of_games(tournament: Tournament, stages: Iterable[Stage]) -> list[str]:
    """The house rules that only some games have, for those that are played."""
    rules = []
    for game in games_played(tournament, stages):
        if game.name in games_with("declarations"):
            none = gettext("Declarations do not count")
            rules.append(str(words_of(game).declarations) if tournament.declarations else none)
        if game.name in games_with("napola"):
            napola = gettext(
                "The napola counts: 3 points for the ace, 2 and 3 of denari, and 1 for each card "
                "that continues the run"
            )
            rules.append(napola if tournament.napola else gettext("The napola does not count"))
    return list(dict.fromkeys(rules))


def is_in_deals(stage: Stage) -> bool:
    """Whether what its matches count is single deals of a game that calls them so."""
    tournament = stage.tournament
    by_deal = tournament.hand_in(stage).takes_card_points and not tournament.game_target
    return by_deal and tournament.card_game is not BRISCOLA and not stage.game_names
