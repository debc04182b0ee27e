"""The kind of score sheet that each variant is played on. Its words are in `wording.sheets`."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class SheetKind:
    name: str
    usual_length: tuple[str, int]  # an option and its value
    # Those that apply to it, of the tournament's house rules and the stage's options that
    # depend on the sheet.
    settings: tuple[str, ...] = ("patta", "trump_swap", "target")
    spare_seats: int = 0  # so many more can join a table, and sit out in turn
    # A game is a bid that is made or failed. It gives each player a score, and these add up.
    has_contracts: bool = False


TWO_SIDES = SheetKind(name="two-sides", usual_length=("best_of", 3))
THREE_SIDES = SheetKind(name="three-sides", usual_length=("games", 3))
CONTRACTS = SheetKind(
    name="contracts",
    usual_length=("games", 5),
    settings=("bid_multipliers", "cappotto_multiplier", "tables_of_six"),
    spare_seats=1,
    has_contracts=True,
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
