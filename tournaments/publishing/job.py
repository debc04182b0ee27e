"""The publishing job. It finds its work by comparing stamps, so no write has to ask for it.

It has a thread of its own, so that a slow server never holds up a draw or the standings.
"""

import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import Count, Max, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Concat, JSONArray
from django.utils import timezone, translation

from tournaments.models import Publication, RatingRun, Tournament
from tournaments.publishing.places.opening import opened
from tournaments.publishing.places.place import Fault, PlaceError
from tournaments.publishing.site import Site
from tournaments.publishing.turns import TimeUp, Turn, TurnLost
from tournaments.publishing.upload import Upload, digest
from tournaments.services.runner import Job, Runner

logger = logging.getLogger(__name__)

PUBLISH_TASK = "tournaments.publish"
SWEEP_SECONDS = 60 if settings.REDIS_URL else 10  # with a broker, it only stands in for beat
RETRY_AFTER = timedelta(seconds=30)
# A host shuts out whoever keeps sending a wrong password.
RETRY_LATER = {Fault.PASSWORD: timedelta(hours=1), Fault.FAILED: timedelta(minutes=5)}


def due_jobs() -> list[Job]:
    return [(PUBLISH_TASK, pk) for pk in _due(Publication.objects.all())]


def publish(publication_id: str) -> None:
    if not (due := _due(Publication.objects.filter(pk=publication_id))):
        return
    with suppress(TurnLost, Publication.DoesNotExist):
        turn = Turn(publication_id)
        try:
            _publish(turn, due[publication_id])
        except (TurnLost, OperationalError, InterfaceError):
            raise
        except PlaceError as error:
            note_fault(turn.publication, error)
        except Exception:
            if Publication.objects.filter(pk=publication_id).exists():  # it may have been stopped
                logger.exception("Publishing for club %s failed", turn.publication.club_id)
                note_fault(turn.publication, PlaceError(Fault.FAILED))
        finally:
            turn.end()


def note_fault(publication: Publication, error: PlaceError) -> None:
    if error.fault != publication.fault:
        cause = error.__cause__ or ""
        logger.warning("Club %s cannot publish: %s %s", publication.club_id, error.fault, cause)
    retry_at = timezone.now() + RETRY_LATER.get(error.fault, RETRY_AFTER)
    # Unless the password has been mended meanwhile.
    tried = Publication.objects.filter(
        pk=publication.pk, sealed_password=publication.sealed_password
    )
    tried.update(fault=error.fault, offered_key=error.offered_key, retry_at=retry_at, stamp="")


def _publish(turn: Turn, stamp: str) -> None:
    publication = turn.publication
    with translation.override(publication.language), opened(publication) as place:
        upload, outcome = Upload(turn, place), dict[str, Any](fault="", offered_key="")
        if publication.withdrawing:
            upload.withdraw()
            Publication.objects.filter(pk=publication.pk, withdrawing=True).delete()
            return
        with suppress(TimeUp):
            upload.show(Site.of_club(publication.club))
            outcome |= {"stamp": stamp, "succeeded_at": timezone.now()}
        upload.update_list()
        turn.save(**outcome)


def _due(publications: QuerySet[Publication]) -> dict[str, str]:
    """Those that are behind and free to be worked on, each with the stamp that it should have."""
    now, club = timezone.now(), OuterRef("club")
    figures = JSONArray(Count("pk"), Sum("version"), Max("synced_at"))
    own = Tournament.objects.filter(club=club).order_by().values("club")
    rows = (
        publications.exclude(retry_at__gt=now)
        .exclude(busy_until__gt=now)
        .values_list(
            *("pk", "stamp", "language", "withdrawing", "club__edition"),
            Subquery(own.annotate(figures=figures).values("figures")),
            Subquery(RatingRun.objects.filter(club=club).values(both=Concat("wanted", "stamp"))),
        )
    )
    stamps = ((pk, stamp, digest(settings.RELEASE, *facts)) for pk, stamp, *facts in rows)
    return {pk: wanted for pk, stamp, wanted in stamps if stamp != wanted}


runner = Runner(due_jobs, sweep_seconds=SWEEP_SECONDS)
