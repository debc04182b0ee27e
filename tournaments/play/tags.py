"""Names, scores and the words of formats, options and sheets, for templates."""

import re
from collections.abc import Collection

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext

from tournaments.models import Match, Stage, Tournament
from tournaments.play.conduct import conduct_of
from tournaments.play.draws.moves import move_after
from tournaments.play.entrant_cards import EntrantCard, team_size
from tournaments.play.matches.cards import MatchCard, Side
from tournaments.play.matches.sheets import is_on_points, replays_patta, shows_points, stage_rules
from tournaments.play.matches.warnings import without_points_warning
from tournaments.play.ranking.victory import victory_points_of, victory_table
from tournaments.play.stages import ended_early
from tournaments.play.till import Account, Takings, pays_shares
from tournaments.play.words.formats import FORMAT_WORDS, entrant_count
from tournaments.play.words.matches import match_length, numbered_round
from tournaments.play.words.money import announced_prizes, euros, fee_words, prize_list
from tournaments.play.words.moves import move_note
from tournaments.play.words.options import OPTION_WORDS, Topic, option_sentences
from tournaments.play.words.sheets import game_phrase, sheet_words, signed
from tournaments.play.words.standings import adjusted

register = template.Library()
register.filter(conduct_of)
register.filter(signed)
register.filter(is_on_points)
register.filter(shows_points)
register.filter(replays_patta)
register.filter(adjusted)
register.filter(without_points_warning)
register.filter(numbered_round)
register.filter(game_phrase)
register.simple_tag(entrant_count)

SCORE = re.compile(r"\d+°?[-–]\d+°?")
register.filter(ended_early)
register.filter(euros)
register.filter(announced_prizes)


@register.filter
def next_move(side: Side, card: MatchCard) -> str:
    move = move_after(card.match, side.entrants[0].id) if side.entrants else None
    return move_note(move) if move else ""


@register.filter
def counted(cards: Collection[EntrantCard], tournament: Tournament) -> str:
    return entrant_count(tournament, len(cards), sum(len(card.players) for card in cards))


@register.simple_tag
def stage_sentences(stage: Stage, *, last: bool) -> list[str]:
    """The little of the regulation that the tournament's page and the poster repeat."""
    topics = [Topic.FORMAT, Topic.MATCH, *([] if last else [Topic.CUT])]
    return option_sentences(stage, *topics, only_set=True)


@register.filter
def format_name(stage: Stage) -> str:
    return str(FORMAT_WORDS[stage.format].name)


@register.filter("match_length")
def usual_match_length(stage: Stage) -> str:
    return match_length(stage, stage_rules(stage))


@register.filter
def chosen(stage: Stage, option: str) -> str:
    """The words for the stage's choice of this option."""
    return str(OPTION_WORDS[option].choices[getattr(stage, option)])


register.filter(victory_table)


@register.filter
def victory_points(match: Match, side: Side) -> str:
    """Such as "14 VP". Empty unless the match has earned some."""
    earned = victory_points_of(match)
    return gettext("%(points)s VP") % {"points": earned[side.number]} if earned else ""


@register.filter
def takes_games_won(stage: Stage) -> bool:
    return stage.tournament.hand_in(stage).takes_games_won


@register.filter
def sheet_says(stage: Stage, phrase: str) -> str:
    """One of the `SheetWords` for what the stage's tables hand in."""
    return str(getattr(sheet_words(stage), phrase))


@register.filter
def entry_phrase(stage: Stage, name: str) -> str:
    """Such as "Save the deal", in the word that the stage's tables have for one entry."""
    return str(sheet_words(stage).phrases[name])


@register.filter
def unbroken(name: str) -> SafeString:
    """Let a team's name wrap between its players, rather than in the middle of one."""
    people = escape(name).replace(" / ", ' /</span> <span class="person">')
    return SafeString(f'<span class="person">{people}</span>')


@register.filter
def number_of(entrant: EntrantCard) -> SafeString:
    words = pgettext("an entrant's number", "#%(number)d") % {"number": entrant.number}
    return format_html('<span class="entrant-number">{}</span>', words)


@register.filter
def numbered(who: EntrantCard | Side) -> SafeString:
    """As `unbroken`, with each entrant's number before their name."""
    entrants = who.entrants if isinstance(who, Side) else (who,)
    names = (f"{number_of(entrant)} {unbroken(entrant.name)}" for entrant in entrants)
    return SafeString(" / ".join(names)) or unbroken(who.name)


@register.filter
def whole_scores(text: str) -> SafeString:
    """The text, in which no line breaks inside a score such as 70-50."""
    return SafeString(SCORE.sub(r'<span class="whole">\g<0></span>', escape(str(text))))


@register.filter
def sides_with_players(card: MatchCard) -> list[tuple[Side, str]]:
    """Each side and its players, who are left out if its name is theirs."""
    return [
        (side, side.player_names if any(one.team_name for one in side.entrants) else "")
        for side in card.sides
    ]


@register.filter
def fee(tournament: Tournament) -> str:
    return fee_words(tournament, team_size(tournament))


@register.filter
def account_of(takings: Takings, entrant: EntrantCard) -> Account:
    return takings.unusual[entrant.id]


@register.filter
def shares_so_far(tournament: Tournament, takings: Takings) -> list[tuple[str, str]]:
    """For the organiser, who sees the sums before the draw too."""
    if not (pays_shares(tournament) and takings.taken):
        return []
    is_final = tournament.state != Tournament.State.DRAFT and not takings.owed
    return prize_list(tournament.place_prizes, takings.taken, is_final)


@register.filter
def handed_in_whole(stage: Stage, number: int) -> str:
    return str(sheet_words(stage).handed_in_whole) % {"number": number}
