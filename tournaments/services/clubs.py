"""A club's own settings."""

from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.models import Club, User
from tournaments.services.players import clean_name
from tournaments.services.refusals import Refusal
from tournaments.services.writing import audit, touch


@transaction.atomic
def update_club(
    club: Club, *, name: str, time_zone: str, short_names: bool, actor: User | None
) -> None:
    """The time zone is for new tournaments: those that exist keep their own."""
    name = clean_name(name)
    if time_zone not in available_timezones():
        message = _("There is no time zone called “%(name)s”.") % {"name": time_zone}
        raise Refusal.because("invalid", message, field="time_zone")
    if (name, time_zone, short_names) == (club.name, club.time_zone, club.short_names):
        return
    touch(club.tournaments.all())
    club.name, club.time_zone, club.short_names = name, time_zone, short_names
    club.save()
    audit(club, actor, "club-changed")
