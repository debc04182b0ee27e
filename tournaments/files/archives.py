"""Reading and writing a tournament's JSON file. What is read has the right shape, and no more."""

import json
import math
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from tournaments.files.archive_format import FORMAT, VERSION, Archive
from tournaments.files.json_limits import DEEPEST, UNSTORABLE, values_at_most
from tournaments.wording.reasons import Reason

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_VALUES = 1_500_000


class ArchiveError(Exception):
    def __init__(self, *reasons: Reason) -> None:
        super().__init__(*reasons)
        self.reasons = reasons


def fault(place: str, problem: str) -> ArchiveError:
    message = _("The file is damaged at “%(place)s”. %(problem)s")
    facts = {"place": place, "problem": problem}
    return ArchiveError(Reason("invalid-archive", message % facts, {"field": place}))


def write_archive(archive: dict[str, Any]) -> bytes:
    return json.dumps(archive, ensure_ascii=False, default=_as_text).encode()


def _as_text(value: datetime | Decimal) -> str:
    return value.isoformat() if isinstance(value, datetime) else str(value)


def read_archive(content: bytes) -> dict[str, Any]:
    if len(content) > MOST_BYTES:
        message = _("The file is too large: a tournament's file has at most %(most)d MB.")
        raise ArchiveError(Reason("too-large", message % {"most": MOST_MEGABYTES}))
    if values_at_most(content) > MOST_VALUES:
        message = _("The file is too large: it holds more than a tournament could.")
        raise ArchiveError(Reason("too-large", message))
    foreign = Reason(
        "not-an-archive",
        _("This is not a tournament exported by Briscola Club, or it has been cut short."),
    )
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise ArchiveError(foreign) from None
    if not isinstance(data, dict) or not _is_storable(data, DEEPEST):
        raise ArchiveError(foreign)
    reasons = [] if data.get("format") == FORMAT else [foreign]
    if not reasons and isinstance(data.get("version"), int) and data["version"] > VERSION:
        message = _("This file comes from a newer release of Briscola Club. Upgrade first.")
        raise ArchiveError(Reason("newer-release", message))
    archive = Archive(data=data)
    if unknown := sorted(data.keys() - archive.fields.keys()):
        message = _("A tournament's file has no part called “%(name)s”.")
        reasons.append(Reason("unknown-field", message % {"name": unknown[0][:40]}))
    if reasons:
        raise ArchiveError(*reasons)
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
