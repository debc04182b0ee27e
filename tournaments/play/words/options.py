"""Each stage option's label, its help, and its sentence in the regulation."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from scoring.card_games import BRISCOLA
from scoring.records import LONGEST_NAME
from tournaments.formats.options import MOST_NAMES, OPTIONS
from tournaments.models import Stage
from tournaments.play.words.matches import best_of
from tournaments.play.words.tiebreaks import IN_ANY_GAME
from tournaments.standings.tally import BY_POINTS


class Topic(Enum):
    """The article of the regulation in which an option's sentence stands."""

    FORMAT = auto()
    DRAW = auto()
    MATCH = auto()
    CUT = auto()


class OptionWords(NamedTuple):
    label: Any
    help: Any = ""
    choices: Mapping[str, Any] = {}
    # Lengths, table points and tie-breaks have no sentence: the regulation takes them from the
    # rules that the engine is given. An empty sentence is left out.
    sentence: Callable[[Stage], str] = lambda stage: ""
    when_unset: Callable[[Stage], str] = lambda stage: ""
    topic: Topic = Topic.FORMAT


def _seeding(stage: Stage) -> str:
    if stage.number > 1:
        return gettext("Places in the draw follow from the stage before.")
    return {
        "random": gettext("The draw is by lot."),
        "entry-order": gettext("Entrants are seeded in the order of the list."),
        "as-listed": gettext(
            "The names are drawn from an urn: the first meets the second, the third meets the "
            "fourth, and so on."
        ),
    }[stage.seeding]


def _heads(stage: Stage) -> str:
    sentence = ngettext(
        "The first on the list is seeded.",
        "The first %(count)s on the list are seeded.",
        stage.heads,
    )
    by_lot = stage.number == 1 and stage.seeding == "random"
    return sentence % {"count": stage.heads} if by_lot else ""


def _keep_apart(stage: Stage) -> str:
    if stage.keep_apart == "never" or stage.seeding == "as-listed":
        return ""
    if stage.always_apart and stage.is_bracket:
        return gettext("Those from the same club or town meet as late as possible.")
    if stage.always_apart:
        return gettext("As far as possible, those from the same club or town do not meet.")
    if stage.number > 1:
        return ""
    if stage.groups > 1:
        return gettext("Those from the same club or town are spread over the groups.")
    if stage.is_bracket:
        return gettext(
            "As far as possible, nobody's first match is against someone from the same club or "
            "town, even after a bye."
        )
    return gettext(
        "As far as possible, those from the same club or town do not meet in the first round."
    )


def _groups(stage: Stage) -> str:
    sentence = gettext("It is played in %(count)s separate groups.") % {"count": stage.groups}
    return sentence if stage.groups > 1 else ""


def _rounds(stage: Stage) -> str:
    count = stage.rounds or 1
    return ngettext("There is one round.", "There are %(count)s rounds.", count) % {"count": count}


def _unset_rounds(stage: Stage) -> str:
    by_entries = gettext("The number of rounds depends on the entries.")
    return by_entries if stage.traits.usual_rounds else _rounds(stage)


def _decided_by(stage: Stage) -> str:
    if stage.decided_by == "total" and stage.tournament.lowest_wins:
        return gettext("The lower total of points wins the match.")
    if stage.decided_by == "total" and stage.tournament.card_game is not BRISCOLA:
        return gettext("The higher total of points wins the match.")
    if stage.decided_by == "total":
        return gettext("The higher total of card points wins the match, and a 60-60 stands.")
    if stage.games and stage.rank_by in BY_POINTS:  # where it does not go without saying
        return gettext("The side with more games wins the match.")
    return ""


def _games_at_six(stage: Stage) -> str:
    count = stage.games_at_six or 0
    sentence = ngettext(
        "A table of six plays one deal.", "A table of six plays %(count)s deals.", count
    )
    return "" if stage.minutes else sentence % {"count": count}


def _matches_each(stage: Stage) -> str:
    return ngettext(
        "Everyone has one opponent.",
        "Everyone has %(count)s different opponents.",
        stage.matches_each,
    ) % {"count": stage.matches_each}


def _stop_at(stage: Stage) -> str:
    sentence = gettext("Play stops when %(count)s are left.") % {"count": stage.survivors}
    return sentence if stage.survivors > 1 else ""


def _qualify(stage: Stage) -> str:
    count = stage.qualify or 0
    if stage.groups > 1:
        return ngettext(
            "The winner of each group goes through.",
            "The best %(count)s of each group go through.",
            count,
        ) % {"count": count}
    sentence = ngettext("The winner goes through.", "The best %(count)s go through.", count)
    return sentence % {"count": count}


def _qualify_extra(stage: Stage) -> str:
    sentence = ngettext(
        "So does the best of those placed next, on the average per match.",
        "So do the best %(count)s of those placed next, on the average per match.",
        stage.qualify_extra,
    )
    if stage.extra_from == "any-place":
        sentence = ngettext(
            "So does the best of all the others, whatever their place, on the average per match.",
            "So do the best %(count)s of all the others, whatever their place, on the average per "
            "match.",
            stage.qualify_extra,
        )
    return sentence % {"count": stage.qualify_extra} if stage.qualify else ""


OF_THE_FINAL = _("The final is the best of %(games)s: the first to win %(needed)s takes it.")
FROM_THE_ROUND = {
    1: OF_THE_FINAL,
    2: _("From the semi-finals it is the best of %(games)s: the first to win %(needed)s."),
    3: _("From the quarter-finals it is the best of %(games)s: the first to win %(needed)s."),
}


def _final_best_of(stage: Stage) -> str:
    facts = best_of(stage.final_best_of or 0) | {"rounds": stage.final_rounds}
    if stage.final_rounds == 1 and stage.title_best_of:
        return ""
    has_semi_finals = stage.survivors == 1 and stage.takes("third_place")
    named = FROM_THE_ROUND.get(stage.final_rounds) if has_semi_finals else None
    sentence = named or ngettext(
        "The last round is the best of %(games)s: the first to win %(needed)s takes it.",
        "The last %(rounds)s rounds are the best of %(games)s: the first to win %(needed)s.",
        stage.final_rounds,
    )
    return str(sentence % facts)


OPTION_WORDS = {
    "seeding": OptionWords(
        _("Places in the draw"),
        choices={
            "random": _("By lot"),
            "entry-order": _("In the order of the list"),
            "as-listed": _("As out of the urn: 1 v 2, 3 v 4…"),
        },
        sentence=_seeding,
        topic=Topic.DRAW,
    ),
    "heads": OptionWords(
        _("Seeded entrants"),
        _("This many from the top of the list are kept apart."),
        sentence=_heads,
        topic=Topic.DRAW,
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
        topic=Topic.DRAW,
    ),
    "best_of": OptionWords(_("Best of how many games")),
    "games": OptionWords(_("How many games or deals")),
    "target": OptionWords(_("Points to reach")),
    "minutes": OptionWords(_("Minutes for a round")),
    "decided_by": OptionWords(
        _("Who wins the match"),
        _("Usually the games decide, or the points if the standings add those up."),
        choices={
            "games": _("The side with more games"),
            "total": _("The side with the better total of points"),
        },
        sentence=_decided_by,
        topic=Topic.MATCH,
    ),
    "game_names": OptionWords(
        _("The games of a match, in order"),
        _("Only if they are not all the same. For example: Tressette, Briscola, Tressette."),
        sentence=lambda stage: (
            gettext("The games are, in order: %s.") % ", ".join(stage.game_names)
        ),
        topic=Topic.MATCH,
    ),
    "carry_over": OptionWords(
        _("The standings"),
        sentence=lambda stage: gettext(
            "The standings go on from the stage before, with its results, rests and penalties."
        ),
    ),
    "groups": OptionWords(_("How many groups"), sentence=_groups),
    "rounds": OptionWords(
        _("How many rounds"),
        _("Leave it empty to suit the number of entrants. A Danese has one."),
        sentence=_rounds,
        when_unset=_unset_rounds,
    ),
    "matches_each": OptionWords(_("How many opponents each"), sentence=_matches_each),
    "stop_at": OptionWords(
        _("Stop when this many are left"),
        _("They share first place, or go on to the next stage."),
        sentence=_stop_at,
    ),
    "redraw": OptionWords(
        _("A fresh draw before each round"),
        sentence=lambda stage: gettext("There is a fresh draw before each round."),
    ),
    "home_and_away": OptionWords(
        _("Home and away"),
        sentence=lambda stage: gettext("Each meeting is played twice, home and away."),
    ),
    "tables_of_six": OptionWords(
        _("Tables of six"),
        _("Seat a sixth rather than have people sit out."),
        sentence=lambda stage: gettext(
            "Those left over make tables of six, where the dealer sits out."
        ),
    ),
    "games_at_six": OptionWords(
        _("Deals at a table of six"),
        _("Left empty, it is 6 with the usual length, and otherwise as at a table of five."),
        sentence=_games_at_six,
        topic=Topic.MATCH,
    ),
    "third_place": OptionWords(
        _("Play for third place"),
        sentence=lambda stage: gettext("The losing semi-finalists play for third place."),
    ),
    "consolation": OptionWords(
        _("Consolation bracket"),
        _("For those who lose their first match."),
        sentence=lambda stage: gettext("First-round losers play a consolation bracket."),
    ),
    "second_final": OptionWords(
        _("Second final"),
        _("Played if the unbeaten finalist loses the first."),
        sentence=lambda stage: gettext(
            "If the unbeaten finalist loses the final, it is played again."
        ),
        when_unset=lambda stage: gettext("The final is played only once, whoever wins it."),
    ),
    "qualify": OptionWords(
        _("How many go through"),
        _(
            "From each group, if there are groups. Leave it empty for the usual: "
            "two a group, one table, a full bracket, or everyone if the standings go on."
        ),
        sentence=_qualify,
        topic=Topic.CUT,
    ),
    "qualify_extra": OptionWords(
        _("Plus the best of the others"),
        _("Such as the two best thirds of all the groups."),
        sentence=_qualify_extra,
        topic=Topic.CUT,
    ),
    "extra_from": OptionWords(
        _("They are chosen from"),
        choices={
            "next-place": _("Those placed next in each group"),
            "any-place": _("All the others, whatever their place"),
        },
    ),
    "final_best_of": OptionWords(
        _("Longer last rounds: best of"),
        _("Leave it empty to play every round alike."),
        sentence=_final_best_of,
        topic=Topic.MATCH,
    ),
    "final_rounds": OptionWords(
        _("How many rounds are longer"),
        _("1 is the final alone, 2 adds the semi-finals, and 3 the quarter-finals."),
    ),
    "title_best_of": OptionWords(
        _("The final itself: best of"),
        _("Only if it differs from the rounds before it."),
        sentence=lambda stage: OF_THE_FINAL % best_of(stage.title_best_of or 0),
        topic=Topic.MATCH,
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
        _("Usually points for each match, or victory points in Burraco."),
        choices={
            "results": _("Points for each match"),
            "games-won": _("Games won"),
            "card-points": _("The points scored at the table"),
            "victory-points": _("Victory points, by the margin"),
        },
    ),
    "victory_points": OptionWords(
        _("Table of victory points"),
        _(
            "Leave it empty for the usual one. Or give the largest difference for 10-10, for "
            "11-9, and so on up to 19-1, with spaces between."
        ),
    ),
    "win_points": OptionWords(_("Points for a win")),
    "draw_points": OptionWords(_("Points for a draw")),
    "score_points": OptionWords(
        _("Points by score"),
        _(
            "Only if the score matters. One on each line: “3-2 = 2” gives 2 points for winning "
            "3-2, and “2-3 = 1” gives 1 for losing 2-3. Any other score gets the points above."
        ),
    ),
    "bye_points": OptionWords(
        _("Points for a round not played"),
        _("If empty: a win for a bye, and one's own average for sitting out."),
    ),
    "tiebreaks": OptionWords(
        _("Tie-breaks, in order"),
        choices={rule: words.name for rule, words in IN_ANY_GAME.items()},
    ),
}


def option_sentences(stage: Stage, *topics: Topic, only_set: bool = False) -> list[str]:
    """What the regulation says, on these topics, of the options that the stage takes."""
    sentences = []
    for name in filter(stage.takes, OPTIONS):
        words = OPTION_WORDS[name]
        if words.topic in topics and getattr(stage, name):
            sentences.append(words.sentence(stage))
        elif words.topic in topics and not only_set:
            sentences.append(words.when_unset(stage))
    return list(filter(None, sentences))


def what_is_allowed(name: str) -> str:
    """The message for a value that the option does not allow."""
    option, label = OPTIONS[name], OPTION_WORDS[name].label
    if option.range and option.rising:
        message = gettext(
            "%(label)s: give %(count)s whole numbers from %(least)s to %(most)s, each larger than "
            "the one before."
        )
        least, most = option.range
        return message % {"label": label, "count": option.rising, "least": least, "most": most}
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
