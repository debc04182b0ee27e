"""What an evening's sheets add up to, worked out without the code that makes the standings."""

from collections import Counter, defaultdict
from itertools import pairwise

from tournaments.play.matches.cards import match_cards, matches_of
from tournaments.play.matches.sheets import Sheet
from tournaments.play.ranking.champions import champions
from tournaments.play.ranking.rows import stored_rows


def check_sheets(tournament):
    """Each match's figures are those of its latest sheet, which names those who sit there."""
    latest = {revision.match_id: revision for revision in tournament.revisions.all()}
    for card in match_cards(tournament):
        match, revision = card.match, latest.get(card.match.pk)
        assert card.sheet == Sheet.of(revision)
        if card.sheet:
            assert card.lineup == revision.sides
            assert (tuple(match.places), tuple(match.games_won)) == (
                card.score.places,
                card.score.games_won,
            )


def check_tables(tournament):
    for stage in tournament.stages.filter(drawn_rounds__number=1, drawn_rounds__published=True):
        rows = stored_rows(tournament, stage.number)
        seeded = stage.seeds.exclude(entrant=None).values_list("entrant", flat=True)
        assert sorted(row["entrant"] for row in rows) == sorted(seeded)
        added = _add_up(stage, match_cards(tournament, matches_of(tournament).filter(stage=stage)))
        for row in rows:
            own = added[row["entrant"]]
            for name in ("played", "draws", "losses", "byes"):
                assert row[name] == own[name], name
            assert row["wins"] in (own["wins"], own["wins"] + own["byes"])
            if stage.has_table and not (own["byes"] or own["unplayed"]):
                assert row["score"] == own[row["ranking"]] + own["adjusted"]
        if stage.has_table:
            _check_order(rows)


def check_champions(tournament):
    """Nobody wins who has only forfeited the last stage, or who lost their last knockout match."""
    stage = tournament.stages.filter(drawn_rounds__number=1).last()
    for champion in champions(tournament):
        slots = stage.seeds.get(entrant=champion.id).entrant.slots.filter(match__stage=stage)
        last = slots.order_by("match__number").last()
        if stage.is_bracket:
            assert last.match.places[last.side] == 1
        elif not stage.matches.exclude(outcome="forfeit", result__games=[]).exists():
            places = [place for match in stage.matches.all() for place in match.places]
            assert 1 in places


def _add_up(stage, cards):
    added = defaultdict(Counter)
    for one in stage.adjustments.filter(taken_back=False):
        added[one.entrant_id]["adjusted"] += one.points
    for card in cards:
        for side, entrants in enumerate(card.lineup):
            for entrant in entrants:
                if card.match.outcome == "bye":
                    added[entrant]["byes"] += 1
                elif card.match.outcome:
                    added[entrant].update(_figures(card.score, side))
    return added


def _figures(score, side):
    first = "wins" if score.places.count(1) == 1 else "draws"
    result = first if score.places[side] == 1 else "losses"
    figures = (score.scores or score.points or (0,) * len(score.places))[side]
    return {
        "played": 1,
        result: 1,
        "unplayed": bool(score.forfeit) and (len(score.places) == 2 or not score.games),
        "results": {"wins": 2, "draws": 1, "losses": 0}[result],
        "games-won": score.games_won[side],
        "card-points": figures,
        "scores": figures,
    }


def _check_order(rows):
    for upper, lower in pairwise(rows):
        if upper["group"] == lower["group"]:
            assert upper["score"] >= lower["score"]
            assert upper["rank"] <= lower["rank"] - (upper["score"] > lower["score"])
