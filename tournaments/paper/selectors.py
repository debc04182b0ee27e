"""What is printed for the round in play: the table list and the score slips."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from scoring.card_games import BRISCOLA
from scoring.match import MatchRules
from scoring.variants import VARIANTS
from tournaments.formats.sheets import SheetKind
from tournaments.models import Match, Stage, Tournament
from tournaments.names.matching import alphabetical
from tournaments.play.entrant_cards import EntrantCard, Person
from tournaments.play.matches.cards import MatchCard, Side
from tournaments.play.matches.sheets import match_rules, stage_rules
from tournaments.play.stages import current_stage
from tournaments.results.rounds import CALLED, current_matches

MOST_LINES_OF_DEALS = 5
GAMES_ACROSS = 9  # boxes wide enough to write in
QUICKEST_DEAL = 4  # minutes
BLANK_SLIPS_ON_A_PAGE = {2: 4, 3: 3, 5: 2, 6: 2}  # by the number of sides


@dataclass(frozen=True)
class Seating:
    """A line of the table list."""

    player: Person
    entrant: EntrantCard
    card: MatchCard
    side: Side

    @property
    def partners(self) -> list[str]:
        players = (player for entrant in self.side.entrants for player in entrant.players)
        return [player.name for player in players if player != self.player]

    @property
    def opponents(self) -> list[Side]:
        return [side for side in self.card.sides if side is not self.side and not side.is_bye]


@dataclass(frozen=True)
class Slip:
    stage: Stage
    rules: MatchRules
    sides: Sequence[Side | None]
    card: MatchCard | None = None  # None on a blank one

    @property
    def kind(self) -> SheetKind:
        return self.stage.tournament.sheet_kind

    @property
    def adds_up(self) -> bool:
        """Whether the totals decide, rather than the games won."""
        return bool(self.rules.minutes) or self.rules.is_on_points(len(self.sides))

    @property
    def has_games_of_deals(self) -> bool:
        """If so, each game has a line of boxes and a total of its own."""
        tournament = self.stage.tournament
        is_by_deal = tournament.hand_in(self.stage).is_by_deal and not self.stage.game_names
        return bool(tournament.game_target) and is_by_deal and not self.rules.target

    @property
    def has_patta(self) -> bool:
        """Whether the slip says what becomes of a level game."""
        is_briscola = self.stage.tournament.card_game is BRISCOLA
        return is_briscola and "patta" in self.kind.settings and not self.adds_up

    @property
    def grids(self) -> list[range]:
        """The numbers of the games that there is room for, a line of boxes at a time."""
        if self.has_games_of_deals:
            games = self.rules.best_of or self.rules.games or 1
            return [range(1, GAMES_ACROSS + 1)] * min(games, MOST_LINES_OF_DEALS)
        numbers = range(1, self._games + 1)
        return [numbers[at : at + GAMES_ACROSS] for at in range(0, len(numbers), GAMES_ACROSS)]

    @property
    def game_names(self) -> str:
        hand_in = self.stage.tournament.hand_in(self.stage)
        games = range(self.rules.best_of or self.rules.games or 0) if hand_in.game_names else ()
        return ", ".join(f"{game + 1}. {hand_in.game_name(game)}" for game in games)

    @property
    def _games(self) -> int:
        if self.rules.minutes:
            return min(ceil(self.rules.minutes / QUICKEST_DEAL / GAMES_ACROSS), 2) * GAMES_ACROSS
        if self.rules.target:  # one more than can be played with no side at the target
            total = self.stage.tournament.card_game.total
            return ceil(self.rules.target * len(self.sides) / total) + 1 if total else GAMES_ACROSS
        games = self.rules.best_of or self.rules.games or 1
        may_replay = self.rules.needs_winner or self.rules.replays_patta(len(self.sides))
        may_replay &= not self.stage.tournament.game_target  # such a game is never level
        return games + (may_replay and "patta" in self.kind.settings)


def table_list(cards: Sequence[MatchCard]) -> list[Seating]:
    """Everyone in these matches, by name. Someone in two is listed with the one at a table."""
    seatings = {
        player.id: Seating(player, entrant, card, side)
        for card in sorted(cards, key=lambda card: card.match.state in CALLED)
        for side in card.sides
        for entrant in side.entrants
        if not entrant.withdrawn
        for player in entrant.players
    }
    return sorted(seatings.values(), key=lambda seating: alphabetical(seating.player))


def score_slips(tournament: Tournament) -> list[Slip]:
    """By table, and then those that wait for one."""
    cards = [
        card
        for card in current_matches(tournament)
        if card.takes_sheet and card.match.state != Match.State.DONE
    ]
    cards.sort(key=lambda card: (card.match.table is None, card.match.table))
    return [Slip(card.match.stage, match_rules(card.match), card.sides, card) for card in cards]


def blank_slips(tournament: Tournament) -> list[Slip]:
    """A page of them, with room for the longest match of the stage."""
    stage = current_stage(tournament) or tournament.stages.all()[0]
    kind = tournament.sheet_kind
    sides = VARIANTS[tournament.variant].sides + kind.spare_seats * stage.tables_of_six
    slips = [
        Slip(stage, stage_rules(stage, longer=longer, sides=sides), [None] * sides)
        for longer in (None, stage.final_best_of, stage.title_best_of)
    ]
    return [max(slips, key=lambda slip: slip.grids[-1][-1])] * BLANK_SLIPS_ON_A_PAGE[sides]
