"""Each stage option's label, its help, and its sentence in the printed rules."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from scoring.records import LONGEST_NAME
from tournaments.formats.options import MOST_NAMES, OPTIONS, QUALIFYING
from tournaments.models import Stage
from tournaments.standings.score_lines import by_line
from tournaments.wording.columns import score_line_sentence
from tournaments.wording.standings import TIEBREAK_NAMES


class OptionWords(NamedTuple):
    label: Any
    help: Any = ""
    choices: Mapping[str, Any] = {}
    # Asked only when the option is set. An empty sentence is left out.
    sentence: Callable[[Stage], str] = lambda stage: ""


def _groups(stage: Stage) -> str:
    sentence = ngettext("%(count)s group", "%(count)s groups", stage.groups)
    return sentence % {"count": stage.groups} if stage.groups > 1 else ""


def _rounds(stage: Stage) -> str:
    sentence = ngettext("%(count)s round", "%(count)s rounds", stage.rounds or 0)
    return sentence % {"count": stage.rounds}


def _games_at_six(stage: Stage) -> str:
    count = stage.games_at_six or 0
    sentence = ngettext(
        "%(count)s deal at a table of six", "%(count)s deals at a table of six", count
    )
    return "" if stage.minutes else sentence % {"count": count}


def _keep_apart(stage: Stage) -> str:
    if not stage.always_apart:
        return ""
    if stage.is_bracket:
        return gettext("Clubmates meet as late as possible")
    return gettext("Clubmates do not meet, as far as the field allows")


def _matches_each(stage: Stage) -> str:
    count = stage.matches_each
    return ngettext("%(count)s opponent each", "%(count)s opponents each", count) % {"count": count}


def _stop_at(stage: Stage) -> str:
    sentence = gettext("It stops when %(count)s are left") % {"count": stage.survivors}
    return sentence if stage.survivors > 1 else ""


def _qualify(stage: Stage) -> str:
    count = stage.qualify or 0
    if stage.groups > 1:
        return ngettext(
            "The winner of each group goes through",
            "The best %(count)s of each group go through",
            count,
        ) % {"count": count}
    sentence = ngettext("The winner goes through", "The best %(count)s go through", count)
    return sentence % {"count": count}


def _qualify_extra(stage: Stage) -> str:
    count = stage.qualify_extra
    sentence = ngettext("So does the best runner-up", "So do the %(count)s best runners-up", count)
    return sentence % {"count": count} if stage.qualify else ""


def _rank_by(stage: Stage) -> str:
    return {
        "games-won": gettext("Ranked by games won"),
        "card-points": gettext("Ranked by card points"),
    }.get(stage.rank_by, "")


def _score_points(stage: Stage) -> str:
    return score_line_sentence(by_line(stage.score_points)) if stage.rank_by == "results" else ""


def _final_best_of(stage: Stage) -> str:
    return ngettext(
        "Final: best of %(games)s", "Last %(rounds)s rounds: best of %(games)s", stage.final_rounds
    ) % {"rounds": stage.final_rounds, "games": stage.final_best_of}


OPTION_WORDS = {
    "seeding": OptionWords(
        _("Places in the draw"),
        choices={
            "random": _("By lot"),
            "entry-order": _("In the order of the list"),
            "as-listed": _("As out of the urn: 1 v 2, 3 v 4…"),
        },
    ),
    "heads": OptionWords(
        _("Seeded entrants"), _("This many from the top of the list are kept apart.")
    ),
    "keep_apart": OptionWords(
        _("Keep clubmates apart"),
        _("Those entered with the same club or town, as far as the field allows."),
        choices={
            "first-round": _("In the first round"),
            "always": _("Always"),
            "never": _("Never"),
        },
        sentence=_keep_apart,
    ),
    "best_of": OptionWords(_("Best of how many games")),
    "games": OptionWords(_("How many games")),
    "target": OptionWords(_("Card points to reach")),
    "minutes": OptionWords(_("Minutes for a round")),
    "game_names": OptionWords(
        _("The games of a match, in order"),
        _("Only if they are not all Briscola. For example: tressette, Briscola, decider."),
        sentence=lambda stage: gettext("Games in order: %s") % ", ".join(stage.game_names),
    ),
    "groups": OptionWords(_("How many groups"), sentence=_groups),
    "rounds": OptionWords(
        _("How many rounds"), _("Leave it empty to suit the number of entrants."), sentence=_rounds
    ),
    "matches_each": OptionWords(_("How many opponents each"), sentence=_matches_each),
    "stop_at": OptionWords(
        _("Stop when this many are left"),
        _("They share first place, or go on to the next stage."),
        sentence=_stop_at,
    ),
    "redraw": OptionWords(
        _("A fresh draw before each round"),
        sentence=lambda stage: gettext("A fresh draw before each round"),
    ),
    "home_and_away": OptionWords(
        _("Home and away"), sentence=lambda stage: gettext("Home and away")
    ),
    "tables_of_six": OptionWords(
        _("Tables of six"), _("Seat a sixth rather than have people sit out.")
    ),
    "games_at_six": OptionWords(
        _("Deals at a table of six"),
        _("Leave it empty to play as many as at a table of five."),
        sentence=_games_at_six,
    ),
    "third_place": OptionWords(_("Play for third place")),
    "consolation": OptionWords(
        _("Consolation bracket"),
        _("For those who lose their first match."),
        sentence=lambda stage: gettext("Consolation bracket"),
    ),
    "second_final": OptionWords(
        _("Second final"),
        _("Played if the unbeaten finalist loses the first."),
        sentence=lambda stage: gettext(
            "A second final if the side from the lower bracket wins the first"
        ),
    ),
    "qualify": OptionWords(
        _("How many go through"),
        _(
            "From each group, if there are groups. Leave it empty for the usual: "
            "two a group, one table, or a full bracket."
        ),
        sentence=_qualify,
    ),
    "qualify_extra": OptionWords(
        _("Plus the best of the next-placed"),
        _("Such as the two best thirds of all the groups."),
        sentence=_qualify_extra,
    ),
    "final_best_of": OptionWords(
        _("Longer last rounds: best of"),
        _("Leave it empty to play every round alike."),
        sentence=_final_best_of,
    ),
    "final_rounds": OptionWords(
        _("How many rounds are longer"), _("1 is the final alone; 2 adds the semi-finals.")
    ),
    "ranking": OptionWords(
        _("How players are ranked"),
        choices={
            "scores": _("Add up the scores"),
            "placings": _("Points for the place at each table"),
        },
    ),
    "rank_by": OptionWords(
        _("What the standings add up"),
        choices={
            "results": _("Points for each match"),
            "games-won": _("Games won"),
            "card-points": _("Card points"),
        },
        sentence=_rank_by,
    ),
    "win_points": OptionWords(_("Points for a win")),
    "draw_points": OptionWords(_("Points for a draw")),
    "score_points": OptionWords(
        _("Points by score"),
        _(
            "Only if the score matters. One on each line: “3-2 = 2” gives 2 points for winning "
            "3-2, and “2-3 = 1” gives 1 for losing 2-3. Any other score gets the points above."
        ),
        sentence=_score_points,
    ),
    "bye_points": OptionWords(
        _("Points for a round not played"),
        _("If empty: a win for a Swiss bye, and one's own average for sitting out."),
    ),
    "tiebreaks": OptionWords(_("Tie-breaks, in order"), choices=TIEBREAK_NAMES),
}


def stage_sentences(stage: Stage, *, last: bool) -> list[str]:
    """What the printed rules say of a stage's options."""
    sentences = (
        OPTION_WORDS[name].sentence(stage)
        for name in OPTIONS
        if stage.takes(name) and getattr(stage, name) and not (last and name in QUALIFYING)
    )
    return list(filter(None, sentences))


def what_is_allowed(name: str) -> str:
    """The message for a value that the option does not allow."""
    option, label = OPTIONS[name], OPTION_WORDS[name].label
    if option.range and option.kind is dict:
        message = gettext("%(label)s: give scores such as 3-2, each worth %(least)s to %(most)s.")
        return message % {"label": label, "least": option.range[0], "most": option.range[1]}
    if option.range:
        message = gettext("%(label)s: choose a number from %(least)s to %(most)s.")
        return message % {"label": label, "least": option.range[0], "most": option.range[1]}
    if option.kind is list and not option.choices:
        message = gettext("%(label)s: give up to %(most)s names of up to %(longest)s characters.")
        return message % {"label": label, "most": MOST_NAMES, "longest": LONGEST_NAME}
    choices = ", ".join(option.choices or ("true", "false"))
    return gettext("%(label)s: choose from %(choices)s.") % {"label": label, "choices": choices}
