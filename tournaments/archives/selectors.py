"""A whole tournament, in the shape of `format`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from django.db.models import Q

from tournaments.archives import format
from tournaments.archives.format import Json
from tournaments.formats.options import with_defaults
from tournaments.history.selectors import PLAYER_DETAILS
from tournaments.models import (
    AuditEntry,
    Entrant,
    MergedPlayer,
    Slot,
    Stage,
    Tournament,
    User,
)
from tournaments.models.tournaments import TournamentQuerySet
from tournaments.placings.selectors import given_places

# Among an imported history entry's details: the name of an author who has no account here.
FOREIGN_AUTHOR = "imported_author"


def archive_of(tournament: Tournament) -> Json:
    merged = MergedPlayer.objects.filter(player__club=tournament.club_id)
    survivors = dict(merged.values_list("pk", "player"))
    named: set[str] = set()

    def player(pk: str) -> str:
        named.add(survivor := survivors.get(pk, pk))
        return survivor

    revisions = list(tournament.revisions.select_related("author"))
    numbers = {revision.pk: number for number, revision in enumerate(revisions, 1)}
    entrants = [
        format.EntrantRecord.written(
            entrant,
            lot=entrant.original_id or entrant.pk,
            players=[player(member.player_id) for member in entrant.members.all()],
            stand_ins=[player(one.player_id) for one in entrant.members.all() if one.stands_in],
            special_prizes=[award.prize for award in entrant.awards.all()],
        )
        for entrant in tournament.entrants.prefetch_related("members", "awards")
    ]
    sheets = [
        format.RevisionRecord.written(
            one, seats=list(map(player, one.seats)), author=_author(one.author)
        )
        for one in revisions
    ]
    entries = tournament.audit.select_related("actor").order_by("id")
    history = [_event(entry, numbers, player) for entry in entries]
    players = tournament.club.players.filter(pk__in=named)
    return {
        "format": format.FORMAT,
        "version": format.VERSION,
        "settings": format.SettingsRecord.written(tournament),
        "progress": format.ProgressRecord.written(tournament),
        "players": list(map(format.PlayerRecord.written, players)),
        "entrants": entrants,
        "stages": [_stage(stage, numbers) for stage in tournament.stages.all()],
        "revisions": sheets,
        "history": history,
    }


def copies_of(tournament: Tournament) -> TournamentQuerySet:
    """The club's other tournaments that an import has entrants in common with, by their ids."""
    lots = tournament.entrants.exclude(original_id="").values("original_id")
    shared = Entrant.objects.filter(Q(pk__in=lots) | Q(original_id__in=lots))
    others = Tournament.objects.filter(club=tournament.club_id).exclude(pk=tournament.pk)
    return others.filter(pk__in=shared.values("tournament"))


def with_ids(details: Json, keys: Iterable[str], new_id: Callable[[str], str]) -> Json:
    """A history entry's details, with other ids under these keys."""
    return details | {
        key: new_id(value) if isinstance(value, str) else list(map(new_id, value))
        for key in keys
        if (value := details.get(key))
    }


def _stage(stage: Stage, numbers: Mapping[int, int]) -> Json:
    slots, matches = defaultdict(list), defaultdict(list)
    for slot in Slot.objects.filter(match__stage=stage).values(
        "match", *format.SlotRecord.Meta.fields
    ):
        slots[slot.pop("match")].append(slot)
    for match in stage.matches.all():
        result = numbers.get(match.result_id or 0)
        record = format.MatchRecord.written(match, result=result, slots=slots[match.pk])
        matches[match.round_id].append(record)
    rounds = stage.drawn_rounds.all()
    return format.StageRecord.written(
        stage,
        options={"format": stage.format, **with_defaults(stage.options)},
        places=given_places(stage),
        seeds=list(map(format.SeedRecord.written, stage.seeds.all())),
        adjustments=list(map(format.AdjustmentRecord.written, stage.adjustments.all())),
        calendar=list(map(format.CalendarMatchRecord.written, stage.calendar.all())),
        draws=list(map(format.DrawRecord.written, stage.draws.all())),
        rounds=[format.RoundRecord.written(one, matches=matches[one.pk]) for one in rounds],
    )


def _event(entry: AuditEntry, numbers: Mapping[int, int], player: Callable[[str], str]) -> Json:
    details = with_ids(entry.details, PLAYER_DETAILS, player)
    foreign = details.pop(FOREIGN_AUTHOR, None)
    author = {"id": None, "name": foreign} if foreign else _author(entry.actor)
    revision = numbers.get(entry.revision_id or 0)
    return format.EventRecord.written(entry, details=details, revision=revision, author=author)


def _author(user: User | None) -> Json | None:
    return {"id": user.pk, "name": user.username} if user else None
