"""The kind of score sheet that each variant is played on. Its words are in `play.words`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from scoring.card_games import BRISCOLA, CARD_GAMES, OTHER, CardGame
from tournaments.standings.tiebreaks import needing


@dataclass(frozen=True, kw_only=True)
class SheetKind:
    name: str
    usual_length: tuple[str, int]  # an option and its value
    # Those that apply to it, of the tournament's house rules and the stage's options that
    # depend on the sheet.
    settings: tuple[str, ...] = ("patta", "trump_swap", "target", "lowest_wins")
    spare_seats: int = 0  # so many more can join a table, and sit out in turn
    # How a game is recorded. It names the sheet's forms, and its folder in `templates/sheets`.
    record: str = "points"
    gives: str = "points"  # to the tie-breaks: each side's card "points", or scored "deals"
    slip_rows: str = ""  # the template of any more rows that its paper slip has


TWO_SIDES = SheetKind(
    name="two-sides",
    usual_length=("best_of", 3),
    settings=("patta", "trump_swap", "target", "lowest_wins", "hands_in", "game_names"),
)
THREE_SIDES = SheetKind(name="three-sides", usual_length=("games", 3))
CONTRACTS = SheetKind(
    name="contracts",
    usual_length=("games", 5),
    settings=(
        "bid_multipliers",
        "cappotto_multiplier",
        "all_pass",
        "tables_of_six",
        "games_at_six",
        "minutes",
    ),
    spare_seats=1,
    record="contract",
    gives="deals",
    slip_rows="sheets/contract/slip_rows.html",
)
SHEETS = {
    "singles": TWO_SIDES,
    "pairs": TWO_SIDES,
    "triples": TWO_SIDES,
    "three-hand": THREE_SIDES,
    "chiamata": CONTRACTS,
}


def variants_with(setting: str) -> list[str]:
    """Those to which a house rule or an option applies: all, unless some sheet names it."""
    return [variant for variant, sheet in SHEETS.items() if setting in sheet.settings] or [*SHEETS]


# The house rules that only some games have.
OF_SOME_GAMES: dict[str, Callable[[CardGame], object]] = {
    "game_name": lambda game: game is OTHER,
    "game_target": lambda game: game.usual_target or game is OTHER,
    "declarations": lambda game: game.takes_declarations,
    "napola": lambda game: game.captures,
    "trump_swap": lambda game: game is BRISCOLA,
    "patta": lambda game: game is BRISCOLA,
    "pack": lambda game: (game.ranks or game.captures) and game.french_pack == "french",
}


def games_with(setting: str) -> list[str]:
    return [name for name, game in CARD_GAMES.items() if OF_SOME_GAMES[setting](game)]


def usual_length(game: CardGame, variant: str) -> tuple[str, int]:
    """An option and its value."""
    if game.usual_deals:
        return "games", game.usual_deals
    return SHEETS[variant].usual_length if game is BRISCOLA else ("best_of", game.usual_best_of)


def usual_details(game: CardGame) -> dict[str, object]:
    """The settings that follow a change of game, unless they are given with it."""
    return {
        "game_name": "",
        "game_target": None,
        "lowest_wins": False,
        "signals": "banned" if game.silent else "allowed",
        "direction": "clockwise" if game.clockwise else "anticlockwise",
        "hands_in": "card-points" if game is BRISCOLA or game.usual_deals else "free-scores",
        "pack": "italian" if game.name in games_with("pack") else "french",
    }


@dataclass(frozen=True)
class HandIn:
    """What the tables of one stage are asked for."""

    kind: str  # "games-won", "card-points" or "free-scores"
    game_names: tuple[str, ...] = ()
    game: str = BRISCOLA.name  # the tournament's own
    title: str = BRISCOLA.name  # what that is called

    @property
    def takes_games_won(self) -> bool:
        return self.kind == "games-won"

    @property
    def takes_card_points(self) -> bool:
        return self.kind == "card-points"

    def game_name(self, played: int) -> str:
        """The game that follows so many in a match. The names start again when they run out."""
        return self.game_names[played % len(self.game_names)] if self.game_names else self.game

    def free_game(self, played: int) -> str:
        """That game's name if its final score is handed in, or "" if each deal's points are."""
        name = self.game_name(played)
        if name.casefold() in (self.game, self.title.casefold()):
            return name if self.kind == "free-scores" else ""
        return "" if name.casefold() == BRISCOLA.name else name

    def deal_of(self, played: int) -> CardGame:
        """The rules that a deal of that game is checked by."""
        return CARD_GAMES.get(self.game_name(played).casefold(), CARD_GAMES[self.game])

    @property
    def is_by_deal(self) -> bool:
        """Whether each entry is what its game calls a deal. Briscola's is a whole game."""
        return self.takes_card_points and self.game != BRISCOLA.name

    @property
    def gives_points(self) -> bool:
        """To the standings. Briscola's marks are not its points."""
        return self.takes_card_points or (self.kind == "free-scores" and self.game != BRISCOLA.name)

    def usable(self, tiebreaks: Iterable[str]) -> list[str]:
        return [name for name in tiebreaks if self.gives_points or name not in needing("points")]
