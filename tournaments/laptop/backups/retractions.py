"""What was hidden or taken away after a backup was made stays so when that backup is restored."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.accounts import members, services
from tournaments.accounts.clubs import update_club
from tournaments.bin.services import delete_tournament
from tournaments.laptop.backups.finding import Found
from tournaments.laptop.backups.format import DAMAGE, BackupError, read_table
from tournaments.models import (
    ApiToken,
    Club,
    Entrant,
    Invitation,
    Membership,
    Player,
    PublishedSite,
    Retraction,
    Tournament,
    User,
)
from tournaments.players.anonymising import anonymise_player
from tournaments.web.refusals import Conflict
from tournaments.web.writing import audit, changing, touch_linked

Kind = Retraction.Kind
Held = tuple[str, str]  # what was done again, and the id of what it was done to


def in_backups(found: Iterable[Found], *, like: Path) -> list[Retraction]:
    """From those that share a club with `like`.

    The database that is being replaced may be damaged, or itself come from an old backup.
    """
    clubs = _clubs_in(like)
    retractions: list[Retraction] = []
    for one in found:
        with suppress(BackupError, OSError, *DAMAGE):
            if clubs & _clubs_in(one.path):
                table = read_table(one.path, Retraction._meta.label_lower)
                retractions += [Retraction(**record) for record in table]
    return retractions


def known_sites(found: Iterable[Found]) -> list[PublishedSite]:
    """Of each club, as the present data has them, or else the newest backup that has the club."""
    sites, clubs = list(PublishedSite.objects.all()), set(Club.objects.values_list("pk", flat=True))
    for one in found:
        with suppress(BackupError, OSError, *DAMAGE):
            if others := _clubs_in(one.path) - clubs:
                table = read_table(one.path, PublishedSite._meta.label_lower)
                sites += [PublishedSite(**row) for row in table if row["club_id"] in others]
                clubs |= others
    return sites


def _clubs_in(path: Path) -> set[str]:
    return {club["id"] for club in read_table(path, Club._meta.label_lower)}


def repeat(known: Iterable[Retraction]) -> list[Held]:
    """Do again those that the restored data lacks. Returns the ones that changed something."""
    restored = Retraction.objects.in_bulk()
    latest = {one.pk: one for one in sorted(known, key=lambda one: one.times)}
    held: list[Held] = []
    for one in sorted(latest.values(), key=lambda one: Kind.values.index(one.kind)):
        own = restored.get(one.pk)
        if own and (own.times > one.times or (own.times, own.value) == (one.times, one.value)):
            continue
        if done := REPEATS[one.kind](one):
            held.append(done)
        one.save()
    return list(dict.fromkeys(held))


def keep_sites(sites: list[PublishedSite]) -> None:
    """Pages that went online after the backup was made are still there."""
    for club in Club.objects.filter(pk__in={site.club_id for site in sites}):
        own = {site.location: site for site in sites if site.club_id == club.pk}
        for restored in club.published_sites.all():
            if restored.location in own or not restored.kind:
                restored.delete()
        for site in own.values():
            site.save()


def _anonymise(retraction: Retraction) -> Held | None:
    pk = retraction.subject
    if player := Player.objects.filter(Q(pk=pk) | Q(merged=pk), anonymous=False).first():
        anonymise_player(player, actor=None)
        return Kind.ANONYMOUS, player.pk
    return None


def _shorten_names(retraction: Retraction) -> Held | None:
    club = Club.objects.filter(pk=retraction.subject, short_names=False).first()
    if club and retraction.value:
        update_club(club, name=club.name, time_zone=club.time_zone, short_names=True, actor=None)
        return Kind.SHORT_NAMES, club.pk
    return None


def _hide(retraction: Retraction) -> Held | None:
    widest_first = Tournament.Visibility.values
    wider = widest_first[: widest_first.index(retraction.value)]
    if not Tournament.objects.filter(pk=retraction.subject, visibility__in=wider).exists():
        return None
    with changing(retraction.subject) as tournament:
        tournament.visibility = retraction.value
        tournament.save()
        touch_linked(tournament)
        audit(tournament, None, "tournament-changed", fields=["visibility"])
    is_private = retraction.value == Tournament.Visibility.PRIVATE
    return PRIVATE if is_private else Kind.VISIBILITY, tournament.pk


def _bin(retraction: Retraction) -> Held | None:
    tournament = Tournament.objects.live().filter(pk=retraction.subject).first()
    if tournament and retraction.value:
        delete_tournament(tournament, actor=None)
        return Kind.BINNED, tournament.pk
    return None


def _demote(retraction: Retraction) -> Held | None:
    highest_first = [*Membership.Role.values, ""]
    higher = highest_first[: highest_first.index(retraction.value)]
    user, club = retraction.subject.split()
    if not (member := Membership.objects.filter(user=user, club=club, role__in=higher).first()):
        return None
    try:
        if retraction.value:
            members.change_role(member, retraction.value, actor=None)
        else:
            members.remove_member(member, actor=None)
    except Conflict:  # whoever took over as the owner is not in this backup
        if not retraction.value:
            member.user.set_unusable_password()
            member.user.save(update_fields=["password"])
        return LAST_OWNER, user
    return Kind.ROLE if retraction.value else Kind.KEYS, user


def _end_keys(retraction: Retraction) -> Held | None:
    user, club = retraction.subject.split()
    tokens = ApiToken.objects.filter(user=user)
    if Club.objects.filter(pk=club).exists() and any(club not in t.barred_clubs for t in tokens):
        services.end_keys(User.objects.get(pk=user), Club.objects.get(pk=club))
        return Kind.TOKEN, user
    return None


def _revoke_token(retraction: Retraction) -> Held | None:
    if token := ApiToken.objects.filter(pk=retraction.subject).first():
        token.delete()
        return Kind.TOKEN, token.user_id
    return None


def _end_invitation(retraction: Retraction) -> Held | None:
    if invitation := Invitation.objects.filter(pk=retraction.subject).first():
        invitation.delete()
        return Kind.INVITATION, invitation.club_id
    return None


def _set_password(retraction: Retraction) -> Held | None:
    changed = User.objects.filter(pk=retraction.subject).update(password=retraction.value)
    return (Kind.PASSWORD, retraction.subject) if changed else None


def _renew_link(retraction: Retraction) -> Held | None:
    if entrant := Entrant.objects.filter(pk=retraction.subject).first():
        entrant.link_key, entrant.link_renewed = retraction.value, True
        entrant.save(update_fields=["link_key", "link_renewed"])
        entrant.merged.all().delete()
        return Kind.LINK, entrant.tournament_id
    return None


LAST_OWNER, PRIVATE = "last-owner", "private"
REPEATS: dict[str, Callable[[Retraction], Held | None]] = {
    Kind.ANONYMOUS: _anonymise,
    Kind.SHORT_NAMES: _shorten_names,
    Kind.VISIBILITY: _hide,
    Kind.BINNED: _bin,
    Kind.PASSWORD: _set_password,
    Kind.ROLE: _demote,
    Kind.KEYS: _end_keys,
    Kind.TOKEN: _revoke_token,
    Kind.INVITATION: _end_invitation,
    Kind.LINK: _renew_link,
}


def in_words(held: Iterable[Held]) -> list[str]:
    """Names are looked up each time, so that none is stored with the list."""
    words = {
        Kind.ANONYMOUS: (Player, _("“%(name)s” stays anonymous.")),
        Kind.SHORT_NAMES: (Club, _("“%(name)s” still shows short names in public.")),
        Kind.VISIBILITY: (Tournament, _("“%(name)s” stays off the club's public page.")),
        PRIVATE: (Tournament, _("“%(name)s” stays private.")),
        Kind.BINNED: (Tournament, _("“%(name)s” was deleted, and is in the bin.")),
        Kind.PASSWORD: (User, _("%(name)s keeps their newest password.")),
        Kind.ROLE: (User, _("%(name)s keeps their lower role.")),
        Kind.KEYS: (User, _("%(name)s stays removed from the club.")),
        Kind.TOKEN: (User, _("The API keys of %(name)s that had ended do not work again.")),
        Kind.INVITATION: (Club, _("Ended invitations to “%(name)s” do not work again.")),
        Kind.LINK: (Tournament, _("In “%(name)s”, renewed links stay the new ones.")),
        LAST_OWNER: (
            User,
            _(
                "%(name)s is the only owner in this backup, so is the owner again. "
                "If they had been removed, their password does not work."
            ),
        ),
    }
    return [
        words[kind][1] % {"name": subject}
        for kind, pk in held
        for subject in words[kind][0]._default_manager.filter(pk=pk)
    ]
