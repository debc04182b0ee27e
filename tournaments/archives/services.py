"""A whole tournament, out to a file and in from one."""

import logging

from django.db import DataError, IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments.archives.checks import check_archive
from tournaments.archives.format import Json, read_archive, write_archive
from tournaments.archives.selectors import archive_of, copies_of
from tournaments.archives.storing import Importer
from tournaments.entrants.payments import price_ticks
from tournaments.history.selectors import audit_entries, events
from tournaments.models import Club, Tournament, User
from tournaments.play.matches.seating import settle
from tournaments.play.progress import next_step
from tournaments.play.ranking.storing import rank_afresh
from tournaments.seasons.services import take_over_evening
from tournaments.setup.services import create_tournament
from tournaments.web.refusals import Refusal
from tournaments.web.writing import audit, changing, discard, locked

logger = logging.getLogger(__name__)

# What the draws, the standings and the history raise on data that no tournament could have made.
CONTRADICTIONS = (
    *(ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError),
    *(StopIteration, TypeError, ValueError, DataError, IntegrityError),
)


def export_tournament(tournament: Tournament) -> tuple[str, bytes]:
    """A name for the file, and its content."""
    with locked(tournament.pk) as tournament:  # so that no result arrives half-way through
        archive = archive_of(tournament)
        discard()
    return f"{slugify(tournament.name) or tournament.pk}.json", write_archive(archive)


def import_tournament(club: Club, content: bytes, *, actor: User | None) -> Tournament:
    """Always makes a new tournament, or nothing at all."""
    try:
        archive = read_archive(content)
        check_archive(archive)
        return _store(club, archive, actor)
    except CONTRADICTIONS as error:
        logger.warning("A tournament's file was refused", exc_info=True)
        message = _("The file is damaged: its draws, results and history do not fit together.")
        raise Refusal.because("invalid-archive", message) from error


@transaction.atomic
def _store(club: Club, archive: Json, actor: User | None) -> Tournament:
    # A file that does not say is from before a match could be won on its total.
    stages = [{"decided_by": "games"} | stage["options"] for stage in archive["stages"]]
    created = create_tournament(club, archive["settings"], stages, actor=actor, imported=True)
    created.audit.all().delete()  # the file has its own account of how it was created
    progress = archive["progress"] | {"requested_step": archive["progress"].get("step", 0)}
    Tournament.objects.filter(pk=created.pk).update(**progress)
    with changing(created.pk) as tournament:
        Importer(tournament, archive).store()
        price_ticks(tournament)
        _note_if_copy(tournament)
        take_over_evening(tournament, actor=actor)
        audit(tournament, actor, "tournament-imported")
        _rehearse(tournament)
    return tournament


def _note_if_copy(tournament: Tournament) -> None:
    if copies := copies_of(tournament):
        latest = max(copies, key=lambda copy: copy.arrival)
        tournament.origin, tournament.arrival = latest.origin or latest.pk, latest.arrival + 1
        tournament.save(update_fields=["origin", "arrival"])


def _rehearse(tournament: Tournament) -> None:
    """Do what the job and the pages will, while a failure can still undo the import."""
    settle(tournament, routine=True)
    rank_afresh(tournament)
    next_step(tournament)
    events(tournament, audit_entries(tournament))
