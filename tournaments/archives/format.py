"""Version 1 of a tournament's JSON file. Its names are a promise: add to them, never rename.

Each record below is the one list of its fields. The export writes those, and the import checks
and stores them.
"""

import json
import math
from collections.abc import Iterator, Mapping
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from django.db import models
from django.utils.translation import gettext as _
from rest_framework import serializers as s

from tournaments.formats.calendar import MOST_MATCHES
from tournaments.formats.options import OPTIONS
from tournaments.formats.registry import FORMATS
from tournaments.models import (
    Adjustment,
    AuditEntry,
    CalendarMatch,
    Draw,
    Entrant,
    Match,
    Player,
    Revision,
    Round,
    Seed,
    Slot,
    Stage,
    Tournament,
)
from tournaments.models.stages import MOST_ADJUSTED
from tournaments.models.tournaments import DETAILS
from tournaments.names.printable import printable
from tournaments.play.stages import MOST_ENTRANTS
from tournaments.play.words.options import what_is_allowed
from tournaments.web.files import DEEPEST, UNSTORABLE, values_at_most
from tournaments.web.refusals import Reason, Refusal

FORMAT = "briscola-club-tournament"
VERSION = 1
LARGEST_SMALL, LARGEST = 9999, 2_000_000_000  # both databases can still add one to these

BRACKET_POINTS = ("win_points", "draw_points", "bye_points", "tiebreaks")
TYPED = {"affiliation", "phone", "reason", "venue"}
MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_VALUES = 1_500_000


Json = dict[str, Any]
M = TypeVar("M", bound=models.Model)


class Id(s.RegexField):
    """An import gives new ids to the things of each `kind`. One with no kind is kept."""

    def __init__(self, kind: str = "", **options: Any) -> None:
        super().__init__(r"^[a-z0-9]{1,12}$", **options)
        self.kind = kind


def _number(least: int = 0, most: int = LARGEST_SMALL, **options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=least, max_value=most, **options)


class _List(s.ListField):
    """Stops at its first fault: a file can hold a million, and only one is shown."""

    def run_child_validation(self, data: Any) -> list[Any]:
        items: list[Any] = []
        try:
            items.extend(map(self.child.run_validation, data))
        except s.ValidationError as error:
            raise s.ValidationError({str(len(items)): error.detail}) from None
        return items

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and self.max_length and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


def _list(child: Any, most: int = MOST_ENTRANTS, least: int = 0, **options: Any) -> s.ListField:
    return _List(child=child, min_length=least, max_length=most, **options)


class Record(s.ModelSerializer[M]):
    """Takes types and lengths from the model, with limits that hold on both databases."""

    Meta: Any

    def build_standard_field(self, field_name: str, model_field: Any) -> Any:
        kind, options = super().build_standard_field(field_name, model_field)
        if isinstance(model_field, models.IntegerField):
            small = isinstance(model_field, models.SmallIntegerField)
            options["max_value"] = LARGEST_SMALL if small else LARGEST
        return kind, options

    @classmethod
    def written(cls, row: M, **given: Any) -> Json:
        """`given` holds the fields that are not the row's own columns, as they stand."""
        names = cls.Meta.fields
        return {n: given[n] if n in given else row.serializable_value(n) for n in names}

    @classmethod
    def stored(cls, record: Json, **given: Any) -> M:
        """An unsaved row. A column that an older file lacks has its default."""
        values = {
            column: printable(record[name]) if name in TYPED else record[name]
            for name, column in cls._columns().items()
            if name in record and name not in given
        }
        row: M = cls.Meta.model(**values, **given)
        return row

    @classmethod
    @cache
    def _columns(cls) -> dict[str, str]:
        fields = cls.Meta.model._meta.concrete_fields
        return {one.name: one.attname for one in fields if one.name in cls.Meta.fields}


class SettingsRecord(Record[Tournament]):
    class Meta:
        model, fields = Tournament, DETAILS


class ProgressRecord(Record[Tournament]):
    class Meta:
        model, fields = Tournament, ("state", "step", "held", "clock_ends_at", "created_at")


class PlayerRecord(Record[Player]):
    id = Id("player")

    class Meta:
        model, fields = Player, ("id", "name", "anonymous", "surname_first")


class EntrantRecord(Record[Entrant]):
    id = Id("entrant")
    lot = Id()
    number = _number(1, required=False)  # the first release had none
    players = _list(Id("player"), most=3, least=1)
    # Those of them who are also in an entrant that is out.
    stand_ins = _list(Id("player"), most=3, default=list)
    special_prizes = _list(s.CharField(max_length=2000), most=1000, default=list)

    class Meta:
        model = Entrant
        fields = (
            *("id", "lot", "players", "stand_ins", "name", "position", "paid"),
            *("affiliation", "fixed_table", "checked_in", "withdrawn", "number"),
            *("amount_paid", "part_paid", "waived", "phone"),
            "special_prizes",
        )


class OptionsRecord(s.Serializer[Any]):
    """A format and its options. One that the file lacks is newer than the file."""

    def get_fields(self) -> dict[str, Any]:
        options = {name: s.JSONField(required=False, allow_null=True) for name in OPTIONS}
        return {"format": s.ChoiceField(list(FORMATS)), **options, **super().get_fields()}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for name, option in OPTIONS.items():
            if name in attrs and not option.allows(attrs[name]):
                raise s.ValidationError({name: what_is_allowed(name)})
        return attrs


class OlderRulesRecord(OptionsRecord):
    def get_fields(self) -> dict[str, Any]:
        options = {name: s.JSONField(required=False, allow_null=True) for name in BRACKET_POINTS}
        return {"counts_replays": s.BooleanField(required=False), **options}


class DecisionRecord(s.Serializer[Any]):
    order = _list(Id("entrant"))
    method = s.ChoiceField(["play-off", "lot"])
    random_seed = _number(most=LARGEST, required=False)


class SeedRecord(Record[Seed]):
    entrant = Id("entrant", allow_null=True)
    missed_rounds = _list(_number(1))

    class Meta:
        model = Seed
        fields = ("entrant", "number", "group", "from_group", "from_position", "missed_rounds")


class AdjustmentRecord(Record[Adjustment]):
    id = Id("adjustment")
    entrant = Id("entrant")
    points = s.FloatField(min_value=-MOST_ADJUSTED, max_value=MOST_ADJUSTED)

    class Meta:
        model, fields = (
            Adjustment,
            ("id", "entrant", "points", "reason", "for_district", "taken_back", "created_at"),
        )


class CalendarMatchRecord(Record[CalendarMatch]):
    round = _number(1)
    home, away = Id("entrant"), Id("entrant")

    class Meta:
        model, fields = (
            CalendarMatch,
            ("home", "away", "round", "starts_at", "to_be_arranged", "venue"),
        )


class SlotRecord(Record[Slot]):
    side = _number(most=5)
    entrant = Id("entrant", allow_null=True)
    seed = _number(1, allow_null=True)
    source_match = Id("match", allow_null=True)
    source_place = _number(1, 2, allow_null=True)

    class Meta:
        model, fields = Slot, ("entrant", "source_match", "side", "seed", "source_place", "is_bye")


class MatchRecord(Record[Match]):
    id = Id("match")
    slots = _list(SlotRecord(), most=6, least=1)
    result = _number(1, LARGEST, allow_null=True)

    class Meta:
        model = Match
        fields = (
            *("id", "number", "group", "bracket", "rounds_to_final", "rematch", "table"),
            *("starts_at", "to_be_arranged", "version", "state", "called_at", "venue"),
            *("result", "slots"),
        )


class RoundRecord(Record[Round]):
    matches = _list(MatchRecord(), least=1)

    class Meta:
        model, fields = Round, ("number", "starts_at", "published", "matches")


class CandidateRecord(s.Serializer[Any]):
    entrant = Id("entrant")
    seed = _number()
    group = _number(allow_null=True)
    club = s.CharField(max_length=10, allow_blank=True)
    score = s.FloatField(min_value=-LARGEST, max_value=LARGEST)
    from_group = _number(allow_null=True)
    from_position = _number(allow_null=True)
    fixed_table = _number(allow_null=True, required=False)


class SeatingRecord(s.Serializer[Any]):
    tables = _list(_list(_number(), most=6))
    resting = _list(_number())


class RequestRecord(OptionsRecord):
    algorithm = _number(1, required=False)
    random_seed = _number(most=LARGEST)
    field = _list(CandidateRecord(), least=2)
    seeded = _number()
    round = _number(1, 50)
    table_size = _number(2, 6)
    past = _list(SeatingRecord(), most=LARGEST_SMALL)
    planned = _list(SeatingRecord(), most=50)
    calendar = _list(_list(_number(1), 3, 3), most=MOST_MATCHES, required=False)


class OutcomeRecord(s.Serializer[Any]):
    fingerprint = s.CharField(max_length=64)
    seed_order = _list(_number(), required=False)
    planned = _list(SeatingRecord(), most=50)


class DrawRecord(Record[Draw]):
    request = RequestRecord()
    result = OutcomeRecord()

    class Meta:
        model, fields = Draw, ("round", "request", "result", "created_at")


class StageRecord(Record[Stage]):
    options = OptionsRecord()
    random_seed = _number(most=LARGEST)
    decisions = _list(DecisionRecord())
    passed_over = _list(Id("entrant"))
    older_rules = OlderRulesRecord(required=False)
    places = _list(_list(Id("entrant"), least=1), default=list)
    seeds = _list(SeedRecord())
    adjustments = _list(AdjustmentRecord(), default=list)
    calendar = _list(CalendarMatchRecord(), most=MOST_MATCHES, default=list)
    draws = _list(DrawRecord(), most=50)
    rounds = _list(RoundRecord())

    class Meta:
        model = Stage
        fields = (
            *("options", "random_seed", "decisions", "passed_over", "older_rules", "places"),
            *("seeds", "adjustments", "calendar", "draws", "rounds"),
        )


class AuthorRecord(s.Serializer[Any]):
    id = Id(allow_null=True)
    name = s.CharField(max_length=150)


class RevisionRecord(Record[Revision]):
    match = Id("match", allow_null=True)
    games = _list(s.DictField(), most=1000)
    forfeit = _list(_number(most=5), most=6)
    sides = _list(_list(Id("entrant"), most=3), most=6, least=1)
    seats = _list(Id("player"), most=6)
    reporter = Id("entrant", allow_null=True)
    author = AuthorRecord(allow_null=True)

    class Meta:
        model = Revision
        fields = (
            *("match", "version", "kind", "games", "forfeit", "time_called", "created_at"),
            *("sides", "seats", "reporter", "author"),
        )


class EventRecord(Record[AuditEntry]):
    action = s.CharField(max_length=40)
    details = s.DictField()
    revision = _number(1, LARGEST, allow_null=True)
    author = AuthorRecord(allow_null=True)
    created_at = s.DateTimeField()

    class Meta:
        model, fields = AuditEntry, ("action", "details", "revision", "author", "created_at")


class Archive(s.Serializer[Any]):
    format = s.ChoiceField([FORMAT])
    version = _number(1, VERSION)
    settings = SettingsRecord()
    progress = ProgressRecord()
    players = _list(PlayerRecord(), most=4 * MOST_ENTRANTS)
    entrants = _list(EntrantRecord())
    stages = _list(StageRecord(), most=4, least=1)
    revisions = _list(RevisionRecord(), most=100_000)
    history = _list(EventRecord(), most=200_000)


def with_new_ids(value: Any, field: Any, ids: Mapping[str, Mapping[str, str]]) -> Any:
    """A checked value of this field, with each id in it replaced from `ids`, by its kind."""
    if value and isinstance(field, s.Serializer):
        return {name: with_new_ids(one, field.fields[name], ids) for name, one in value.items()}
    if value and isinstance(field, s.ListField):
        return [with_new_ids(one, field.child, ids) for one in value]
    return ids[field.kind][value] if value and isinstance(field, Id) and field.kind else value


def fault(place: str, problem: str) -> Refusal:
    message = _("The file is damaged at “%(place)s”. %(problem)s")
    facts = {"place": place, "problem": problem}
    return Refusal.because("invalid-archive", message % facts, field=place)


def write_archive(archive: Json) -> bytes:
    return json.dumps(archive, ensure_ascii=False, default=_as_text).encode()


def _as_text(value: datetime | Decimal) -> str:
    return value.isoformat() if isinstance(value, datetime) else str(value)


def read_archive(content: bytes) -> dict[str, Any]:
    if len(content) > MOST_BYTES:
        message = _("The file is too large: a tournament's file has at most %(most)d MB.")
        raise Refusal.because("too-large", message % {"most": MOST_MEGABYTES})
    if values_at_most(content) > MOST_VALUES:
        message = _("The file is too large: it holds more than a tournament could.")
        raise Refusal.because("too-large", message)
    foreign = Reason(
        "not-an-archive",
        _("This is not a tournament exported by Briscola Club, or it has been cut short."),
    )
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise Refusal(foreign) from None
    if not isinstance(data, dict) or not _is_storable(data, DEEPEST):
        raise Refusal(foreign)
    reasons = [] if data.get("format") == FORMAT else [foreign]
    if not reasons and isinstance(data.get("version"), int) and data["version"] > VERSION:
        message = _("This file comes from a newer release of Briscola Club. Upgrade first.")
        raise Refusal.because("newer-release", message)
    archive = Archive(data=data)
    if unknown := sorted(data.keys() - archive.fields.keys()):
        message = _("A tournament's file has no part called “%(name)s”.")
        reasons.append(Reason("unknown-field", message % {"name": unknown[0][:40]}))
    if reasons:
        raise Refusal(*reasons)
    if not archive.is_valid():
        raise fault(*next(_faults(archive.errors)))
    return dict(archive.validated_data)


def _is_storable(value: object, levels_left: int) -> bool:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return levels_left > 0 and all(_is_storable(item, levels_left - 1) for item in value)
    if isinstance(value, str):
        return not UNSTORABLE.search(value)
    return not isinstance(value, float) or math.isfinite(value)


def _faults(errors: Any, *path: str) -> Iterator[tuple[str, str]]:
    if isinstance(errors, dict):
        for key, inner in errors.items():
            yield from _faults(inner, *path, *([] if key == "non_field_errors" else [str(key)]))
    else:
        yield ".".join(path), str(errors[0])[:200]
