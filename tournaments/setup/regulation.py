"""A tournament's regulation, written from the same settings and rules that the engine applies."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from scoring.card_games import BRISCOLA
from scoring.match import MatchRules
from scoring.variants import VARIANTS
from tournaments.formats.seeding import bracket_order
from tournaments.models import Stage, Tournament
from tournaments.play.entrant_cards import team_size_in
from tournaments.play.matches.sheets import stage_rules
from tournaments.play.ranking.tables import Ranking
from tournaments.play.stages import (
    LARGEST_USUAL_CUT,
    everyone_goes_on,
    planned_rounds,
    set_places,
    table_size,
)
from tournaments.play.words.columns import scoring_sentences
from tournaments.play.words.formats import FORMAT_WORDS
from tournaments.play.words.games import (
    ending_sentences,
    game_titles_of,
    games_in_a_sentence,
    games_played,
    is_in_deals,
    rules_of_games,
    scoring_sentence,
)
from tournaments.play.words.matches import best_of, match_length
from tournaments.play.words.money import announced_prizes, fee_words
from tournaments.play.words.options import Topic, option_sentences
from tournaments.play.words.sheets import sheet_words, variant_words
from tournaments.play.words.tiebreaks import tiebreaks_of
from tournaments.setup.whole_event import district_sentences, heat_sentences
from tournaments.standings.tiebreaks import LOT, needing

SEATINGS = {
    "singles": gettext_lazy("The game is %(game)s, one against one."),
    "pairs": gettext_lazy("The game is %(game)s, played in pairs."),
    "triples": gettext_lazy("The game is %(game)s, played in teams of three."),
    "three-hand": gettext_lazy("The game is %(game)s for three, and everyone plays alone."),
    "chiamata": gettext_lazy("The game is %(game)s chiamata, and everyone scores alone."),
}
OF_SEVERAL_GAMES = {
    "singles": gettext_lazy("The games are %(game)s, one against one."),
    "pairs": gettext_lazy("The games are %(game)s, played in pairs."),
    "triples": gettext_lazy("The games are %(game)s, played in teams of three."),
}


@dataclass(frozen=True)
class Article:
    """It reads in this order: the text, the list, and the closing text."""

    title: str
    text: str = ""
    entries: Sequence[str] = ()
    in_order: bool = False  # the order of the list matters
    closing: str = ""


@dataclass(frozen=True)
class Part:
    heading: str  # empty if there is only one stage
    articles: list[Article]


def write_regulation(tournament: Tournament, stages: Sequence[Stage] = ()) -> list[Part]:
    """Given `stages`, neither they nor the tournament need be saved."""
    stages = stages or list(tournament.stages.all())
    several = len(stages) > 1
    occasion = occasion_sentences(tournament, stages)
    return [
        Part("", [_article(_("The tournament"), occasion), *_of_scoring(tournament, stages)]),
        *(
            Part(stage_heading(stage) if several else "", list(_of_stage(stage, before, following)))
            for before, stage, following in zip(
                [None, *stages], stages, [*stages[1:], None], strict=False
            )
        ),
        Part(_("For the whole tournament") if several else "", list(_of_house(tournament, stages))),
    ]


def _article(title: str, *sentences: Iterable[str]) -> Article:
    return Article(title, " ".join(one for some in sentences for one in some))


def _of_scoring(tournament: Tournament, stages: Sequence[Stage]) -> Iterator[Article]:
    """Briscola's own scoring goes without saying."""
    games, several = games_played(tournament, stages), game_titles_of(tournament, stages)[1:]
    deals = [
        f"{game.name.capitalize()}. {sentence}" if several else sentence
        for game in games
        if (sentence := scoring_sentence(game))
    ]
    if sentences := deals + ending_sentences(tournament, stages):
        yield _article(_("Scoring"), sentences)


def _of_stage(stage: Stage, before: Stage | None, following: Stage | None) -> Iterator[Article]:
    one_table = before is not None and _is_one_table(stage, before)
    yield _article(_("Format"), _final_table(stage) if one_table else _format(stage))
    if not one_table and (draw := option_sentences(stage, Topic.DRAW)):
        yield _article(_("The draw"), draw)
    if stage.takes("best_of"):
        length = length_sentences(stage, stage_rules(stage))
        games = option_sentences(stage, Topic.MATCH)
        yield _article(
            _("Matches"), length, games, _lesser_matches(stage), [hand_in_sentence(stage)]
        )
    if stage.takes("tiebreaks"):
        scoring = _scoring(stage, has_rests=not one_table)
        if before and before.has_table and not stage.carry_over:
            scoring.insert(0, _("Everyone starts again from zero."))
        # A running table is described where it starts, and its ties where it ends.
        if not (before and stage.carry_over and _scoring(before) == scoring):
            yield _article(_("Standings"), scoring)
        if not (
            following
            and everyone_goes_on(stage, following)
            and following.tiebreaks == stage.tiebreaks
        ):
            yield _ties(stage, goes_on=following is not None)
    if following:
        yield _article(_("Who goes through"), _cut(stage, following))


def _is_one_table(stage: Stage, before: Stage) -> bool:
    places = before.survivors if before.is_bracket else set_places(before, stage)
    through = places and places * before.groups + before.qualify_extra
    return stage.traits.rotates and not stage.traits.two_sided and through == table_size(stage)


def _format(stage: Stage) -> Iterator[str]:
    yield str(FORMAT_WORDS[stage.format].rule)
    if stage.traits.rotates and not stage.traits.two_sided:
        yield _("Each table seats %(count)s.") % {"count": table_size(stage)}
    if stage.traits.rotates and not (
        stage.tables_of_six and stage.tournament.sheet_kind.spare_seats
    ):
        yield _("Those left over sit out, in turn.")
    yield from option_sentences(stage, Topic.FORMAT)


def _final_table(stage: Stage) -> Iterator[str]:
    final = copy(stage)
    final.rounds, final.tables_of_six = planned_rounds(stage, table_size(stage)), False
    yield _("The %(count)s who go through play at one table.") % {"count": table_size(stage)}
    yield from option_sentences(final, Topic.FORMAT)


def _lesser_matches(stage: Stage) -> Iterator[str]:
    """They keep the stage's own length, however long its last rounds are."""
    facts = {"length": match_length(stage, stage_rules(stage)).lower()}
    if stage.third_place:
        yield _("The match for third place: %(length)s.") % facts
    if stage.consolation and (stage.final_best_of or stage.title_best_of):
        yield _("Every match of the consolation bracket: %(length)s.") % facts


def _scoring(stage: Stage, *, has_rests: bool = True) -> list[str]:
    return scoring_sentences(stage, Ranking(stage).rules, has_rests=has_rests)


def _ties(stage: Stage, *, goes_on: bool) -> Article:
    may_be_totals = stage.tournament.sheet_kind.gives == "deals" or stage_rules(stage).is_on_points(
        VARIANTS[stage.tournament.variant].sides
    )
    lacking = needing("games", "deals") if may_be_totals else ()
    unless = " " + _("It is passed over if the table of any of them handed in only its totals.")
    return Article(
        pgettext("in the standings", "Ties"),
        _("Those who are level on points are ranked by:") if stage.tiebreaks else "",
        [
            f"{words.name}. {words.help}{unless if rule in lacking else ''}"
            for rule, words in zip(stage.tiebreaks, tiebreaks_of(stage), strict=True)
        ],
        in_order=True,
        closing=last_resort_sentence(stage, goes_on=goes_on),
    )


def _cut(stage: Stage, following: Stage) -> Iterator[str]:
    if stage.is_bracket:
        yield _("Those who are left go through.")
        return
    if everyone_goes_on(stage, following):
        yield _("Everyone goes on to the next stage.")
        return
    places = set_places(stage, following)
    if places is None:
        yield _(
            "The best go through, to a bracket that depends on the entries: the largest full one "
            "that takes no more than half of them, up to %(most)s."
        ) % {"most": LARGEST_USUAL_CUT}
        return
    filled = copy(stage)
    filled.qualify = places
    yield from option_sentences(filled, Topic.CUT)
    through = places * stage.groups + stage.qualify_extra
    byes = len(bracket_order(through, following.survivors)) - through
    if byes and following.is_bracket:
        yield ngettext(
            "The best of them skips the first round of the bracket, which the other "
            "%(others)s play.",
            "The best %(byes)s of them skip the first round of the bracket, which the other "
            "%(others)s play.",
            byes,
        ) % {"byes": byes, "others": through - byes}


def house_rules(tournament: Tournament, stages: Sequence[Stage] = ()) -> list[str]:
    """The rule for a 60-60 is left out if every match is won on card points, where it counts."""
    sides, stages = VARIANTS[tournament.variant].sides, stages or list(tournament.stages.all())
    games = games_played(tournament, stages)
    on_points = all(
        stage_rules(stage).is_on_points(sides) and not (stage.final_best_of or stage.title_best_of)
        for stage in stages
    )
    clockwise = tournament.direction == Tournament.Direction.CLOCKWISE
    rules = [
        tournament.get_signals_display(),
        _("Play goes clockwise") if clockwise else _("Play goes anticlockwise"),
    ]
    if games:
        rules.append(tournament.get_pack_display())
    if BRISCOLA in games:
        rules += variant_words(tournament.variant).house_rules(tournament, not on_points)
    elif not (on_points or tournament.game_target):
        stands = tournament.patta == Tournament.Patta.STANDS
        rules.append(_("A level game stands") if stands else _("A level game is played again"))
    return rules + rules_of_games(tournament, stages)


def _of_house(tournament: Tournament, stages: Sequence[Stage]) -> Iterator[Article]:
    for title, sentences in (
        (_("Clubs and districts"), district_sentences),
        (_("Heats and final"), heat_sentences),
    ):
        if (article := _article(title, sentences(tournament, stages))).text:
            yield article
    if played := [stage for stage in stages if stage.takes("best_of")]:
        yield _article(_("Unfinished matches"), _unfinished(tournament, played))
    rules = house_rules(tournament, stages)
    yield Article(_("House rules"), entries=rules, closing=tournament.other_rules)
    prizes = [f"{place} {prize}" for place, prize in announced_prizes(tournament)]
    if prizes or tournament.prizes:
        yield Article(_("Prizes"), entries=prizes, closing=tournament.prizes)


def _unfinished(tournament: Tournament, stages: Sequence[Stage]) -> Iterator[str]:
    sides = VARIANTS[tournament.variant].sides
    if sides > 2:
        yield _("If someone forfeits, or time is called, the table ends as it stands.")
        return
    yield _("A side that does not come, or retires, loses the match.")
    if all(stage_rules(stage).adds_up(sides) for stage in stages):
        yield _("If time is called, the totals so far decide it.")
    else:
        yield _("If time is called, the games won so far decide it, and then the points.")
    if any(stage.is_bracket for stage in stages):
        yield _("In a knockout, sides that are still level play on.")


def occasion_sentences(tournament: Tournament, stages: Sequence[Stage]) -> list[str]:
    titles, team_size = game_titles_of(tournament, stages), team_size_in(stages[0])
    opening = (OF_SEVERAL_GAMES if titles[1:] else SEATINGS)[tournament.variant]
    sentences = [opening % {"game": games_in_a_sentence(tournament, stages)}]
    if tournament.starts_at:
        start = timezone.localtime(tournament.starts_at, tournament.zone)
        when = {"day": date_format(start, "l j F Y"), "time": date_format(start, "H:i")}
        sentences.append(_("Play starts on %(day)s at %(time)s.") % when)
    if tournament.venue:
        sentences.append(_("Venue: %(venue)s.") % {"venue": tournament.venue.rstrip(".")})
    if fee := fee_words(tournament, team_size):
        sentences.append(_("Entry costs %(fee)s.") % {"fee": fee} if tournament.fee else f"{fee}.")
    if tournament.entrant_cap:
        sentences.append(_("There are %(count)s places.") % {"count": tournament.entrant_cap})
    return sentences


def stage_heading(stage: Stage) -> str:
    facts = {"number": stage.number, "format": FORMAT_WORDS[stage.format].name}
    return _("Stage %(number)s: %(format)s") % facts


def length_sentences(stage: Stage, rules: MatchRules) -> list[str]:
    """How long a match is, and who wins it."""
    if rules.minutes:
        sentence = _("A round lasts %(minutes)s minutes, however many deals are played in it.")
        return [sentence % {"minutes": rules.minutes}]
    if stage.tournament.card_game is not BRISCOLA and (sentences := _of_deals(stage, rules)):
        return sentences
    if rules.target:
        sentence = _(
            "A match ends with the game in which someone reaches %(points)s card points, and "
            "the highest total wins."
        )
        return [sentence % {"points": rules.target}, _("A 60-60 adds its points like any game.")]
    games = rules.best_of or rules.games or 1
    facts = best_of(games)
    if (length := sheet_words(stage).length) is not None:
        return [length % facts]
    if games == 1:
        return [_("A match is a single game.")]
    if rules.best_of and stage.traits.two_sided:
        return [
            _("A match is the best of %(games)s: the first to win %(needed)s takes it.") % facts
        ]
    if rules.best_of:
        return [_("A match is the best of %(games)s games.") % facts]
    sentences = [_("A match is %(games)s games, all of which are played.") % facts]
    if rules.needs_winner and (rules.by_total or games % 2 == 0):
        sentences.append(_("If it ends level, one more game decides it."))
    return sentences


def _of_deals(stage: Stage, rules: MatchRules) -> list[str]:
    """For a match that is counted in deals, in a game where a deal is not a game."""
    if rules.target:
        sentence = _("A match ends with the deal in which a side reaches %(points)s points in all.")
        return [sentence % {"points": rules.target}]
    if not is_in_deals(stage) or not rules.games:
        return []
    sentence = ngettext(
        "A match is %(games)s deal.",
        "A match is %(games)s deals, all of which are played.",
        rules.games,
    )
    decider = [_("If it ends level, one more deal decides it.")] if rules.needs_winner else []
    return [sentence % {"games": rules.games}, *decider]


def hand_in_sentence(stage: Stage) -> str:
    if sentence := sheet_words(stage).hands_in:
        return str(sentence)
    hand_in = stage.tournament.hand_in(stage)
    if hand_in.takes_games_won:
        return _("The table hands in the games won.")
    if stage_rules(stage).is_on_points(2):
        return _("The table hands in each side's total, or its scores one by one.")
    if hand_in.takes_card_points and hand_in.game != BRISCOLA.name:
        return _("The table hands in the points of each deal.")
    if hand_in.takes_card_points and not hand_in.game_names:
        return _("The table hands in the card points of each game.")
    return _("The table hands in the score of each game.")


def last_resort_sentence(stage: Stage, *, goes_on: bool) -> str:
    if LOT in stage.tiebreaks:
        return ""
    if goes_on:
        return _("A tie that remains, and that matters, is settled by a play-off or a lot.")
    return _("Those who stay level share the place, unless they play for it.")
