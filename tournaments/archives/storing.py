"""Turning a checked file into rows, under new ids."""

from collections import defaultdict
from typing import Any

from django.utils.translation import gettext as _

from tournaments.archives import format
from tournaments.archives.format import Json, fault
from tournaments.archives.people import find_players
from tournaments.archives.selectors import FOREIGN_AUTHOR, with_ids
from tournaments.formats.forward_pass import forward_pass
from tournaments.history.recovering import recover_facts
from tournaments.history.selectors import PLAYER_DETAILS
from tournaments.models import (
    AuditEntry,
    Award,
    Entrant,
    EntrantPlayer,
    Match,
    Revision,
    Round,
    Slot,
    Stage,
    Tournament,
)
from tournaments.models.ids import new_id
from tournaments.names.printable import printable
from tournaments.play.entrant_cards import team_size
from tournaments.play.matches.fixtures import stored_matches
from tournaments.play.matches.revisions import apply_score
from tournaments.play.matches.sheets import Sheet, score_sheet
from tournaments.players.anonymising import keep_anonymous
from tournaments.players.services import clean_name

IDS_IN_DETAILS = {"player": PLAYER_DETAILS, "entrant": ("entrants",), "adjustment": ("adjustment",)}
PARTS_OF_A_STAGE: dict[str, Any] = {
    "seeds": format.SeedRecord,
    "adjustments": format.AdjustmentRecord,
    "calendar": format.CalendarMatchRecord,
    "draws": format.DrawRecord,
}


class Importer:
    """Fills a tournament that has its settings and stages, and nothing else."""

    def __init__(self, tournament: Tournament, archive: Json) -> None:
        self.tournament = tournament
        self.is_finished = tournament.state == Tournament.State.FINISHED
        old = sorted(entrant["id"] for entrant in archive["entrants"])
        # The new ids sort as the old ones did, because the organiser's lot shuffles the sorted ids.
        new = sorted(new_id() for _id in old)
        # An id that appears only in the history is also replaced, by one that names nobody.
        ids: dict[str, dict[str, str]] = {
            "player": defaultdict(new_id, find_players(tournament.club, archive)),
            "entrant": defaultdict(new_id, zip(old, new, strict=True)),
            "match": defaultdict(new_id),
            "adjustment": defaultdict(new_id),
        }
        self.archive = format.with_new_ids(archive, format.Archive(), ids)
        for event in self.archive["history"]:
            for kind, keys in IDS_IN_DETAILS.items():
                event["details"] = with_ids(event["details"], keys, ids[kind].__getitem__)
        self.members = set(tournament.club.memberships.values_list("user", flat=True))

    def store(self) -> None:
        self._store_entrants()
        self.revisions = Revision.objects.bulk_create(
            map(self._revision, self.archive["revisions"])
        )
        for stage, record in zip(self.tournament.stages.all(), self.archive["stages"], strict=True):
            self._store_stage(stage, record)
            self._store_matches(stage, record["rounds"])
            _work_out_byes(stage)
        AuditEntry.objects.bulk_create(map(self._event, self.archive["history"]))
        recover_facts(self.tournament)
        names = {one["id"]: one["name"] for one in self.archive["players"]}
        keep_anonymous(self.tournament, names)

    def _store_entrants(self) -> None:
        entrants, members, size = [], [], team_size(self.tournament)
        former = _former_players(self.archive["history"])
        for index, record in enumerate(self.archive["entrants"]):
            if len(record["players"]) > size:
                raise fault(f"entrants.{index}", _("It has too many players for this game."))
            entrant = format.EntrantRecord.stored(
                {"number": index + 1} | record,
                tournament=self.tournament,
                original_id=record["lot"],
                former_players=former[record["id"]],
            )
            entrant.name = clean_name(entrant.name, required=False)
            entrants.append(entrant)
            members += [
                EntrantPlayer(
                    tournament=self.tournament,
                    entrant=entrant,
                    player_id=player,
                    position=position,
                    stands_in=player in record["stand_ins"],
                )
                for position, player in enumerate(record["players"])
            ]
        own = [member.player_id for member in members if not member.stands_in]
        if len(set(own)) < len(own):
            raise fault("entrants", _("Two of its players are one person in this club."))
        Entrant.objects.bulk_create(entrants)
        EntrantPlayer.objects.bulk_create(members)
        Award.objects.bulk_create(
            Award(entrant_id=record["id"], prize=printable(prize))
            for record in self.archive["entrants"]
            for prize in record["special_prizes"]
        )

    def _store_stage(self, stage: Stage, record: Json) -> None:
        for name in ("random_seed", "decisions", "passed_over", "places"):
            setattr(stage, name, record[name])
        stage.older_rules = _older_rules(stage, record)
        if stage.redraw and record["draws"]:  # no option of a knockout, but what its draw needed
            stage.rounds = record["options"].get("rounds")
        stage.save()
        for part, kind in PARTS_OF_A_STAGE.items():
            kind.Meta.model.objects.bulk_create(
                kind.stored(one, stage=stage) for one in record[part]
            )

    def _store_matches(self, stage: Stage, records: list[Json]) -> None:
        rounds, matches, slots = [], [], []
        for drawn in records:
            rounds.append(format.RoundRecord.stored(drawn, stage=stage))
            for record in drawn["matches"]:
                matches.append(match := self._match(rounds[-1], record))
                slots += [
                    format.SlotRecord.stored(slot, match=match, position=position)
                    for position, slot in enumerate(record["slots"])
                ]
        Round.objects.bulk_create(rounds)
        Match.objects.bulk_create(matches)
        Slot.objects.bulk_create(slots)

    def _match(self, drawn: Round, record: Json) -> Match:
        """Its figures are worked out from its sheet, and never taken on trust."""
        lineup: list[list[str]] = [[] for _side in {slot["side"] for slot in record["slots"]}]
        for slot in record["slots"]:
            lineup[slot["side"]] += filter(None, [slot["entrant"]])
        match = format.MatchRecord.stored(
            record, stage=drawn.stage, round=drawn, side_count=len(lineup), result=None
        )
        if record["result"]:
            match.result = revision = self.revisions[record["result"] - 1]
            place, score = (
                f"revisions.{record['result'] - 1}",
                score_sheet(match, Sheet.of(revision)),
            )
            if (revision.match_id, revision.sides) != (match.pk, lineup) or not all(lineup):
                raise fault(place, _("This score sheet is not of those who play in its match."))
            if score.problems:
                raise fault(place, _("This score sheet breaks the rules of the game."))
            apply_score(match, score)
            if record.get("state") == Match.State.DONE and self.is_finished:
                match.state = Match.State.DONE  # even if an early end left it half played
        return match

    def _revision(self, record: Json) -> Revision:
        author = self._account(record["author"])
        return format.RevisionRecord.stored(record | {"author": author}, tournament=self.tournament)

    def _event(self, record: Json) -> AuditEntry:
        account = self._account(record["author"])
        if record["author"] and not account:
            record["details"][FOREIGN_AUTHOR] = record["author"]["name"]
        return format.EventRecord.stored(
            record,
            club=self.tournament.club,
            tournament=self.tournament,
            actor_id=account,
            revision=self.revisions[record["revision"] - 1] if record["revision"] else None,
        )

    def _account(self, author: Json | None) -> str | None:
        """Matched by id only, since the same username on another site may be another person."""
        return author["id"] if author and author["id"] in self.members else None


def _older_rules(stage: Stage, record: Json) -> Json:
    """A file that does not give them comes from release 0.2 or earlier."""
    if "older_rules" in record:
        return dict(record["older_rules"])
    names = format.BRACKET_POINTS if stage.is_bracket else ()
    points = {name: value for name, value in record["options"].items() if name in names}
    return {"counts_replays": True, **points}


def _former_players(history: list[Json]) -> dict[str, list[str]]:
    """By entrant. A file records substitutions in its history alone."""
    former: dict[str, list[str]] = defaultdict(list)
    details = {"players-replaced": "before", "lineup-corrected": "players"}
    for event in history:
        if detail := details.get(event["action"]):
            for entrant in event["details"].get("entrants") or []:
                former[entrant] += event["details"].get(detail) or []
    return former


def _work_out_byes(stage: Stage) -> None:
    """End the matches that need no play, and refuse results that the draw does not lead to."""
    fixtures = [match.fixture for match in stored_matches(stage)]
    ended = []
    for change in forward_pass(fixtures, dict(stage.seeds.values_list("number", "entrant"))):
        if change.voided:
            problem = _("This score sheet is not of those who play in its match.")
            raise fault(f"stages.{stage.number - 1}", problem)
        if not change.reseated:  # reseating is left to the job
            after = change.after
            ended.append(Match(id=after.key, outcome=after.outcome, places=list(after.places)))
            ended[-1].state = Match.State.DONE
    Match.objects.bulk_update(ended, ["outcome", "places", "state"], batch_size=200)
