"""Organisers' accounts, API tokens and one-time links. Secrets are stored as digests only."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from tournaments.models import ApiToken, Club, Invitation, Membership, OneTimeLink, Retraction, User
from tournaments.names.matching import alphabetical
from tournaments.web.permissions import Permission, clubs_where
from tournaments.web.writing import audit, retract

Purpose = OneTimeLink.Purpose
LINK_LIFETIME = timedelta(days=3)


class DeadLinkError(Exception):
    """The link is unknown, used or expired."""


def create_token(user: User, name: str) -> str:
    """Return the new key, which cannot be read again."""
    key = secrets.token_hex(24)
    ApiToken.objects.create(user=user, name=name, digest=digest_of(key))
    return key


@transaction.atomic
def revoke_token(token: ApiToken) -> None:
    retract(Retraction.Kind.TOKEN, token.pk)
    token.delete()


def user_for_token(key: str) -> User | None:
    tokens = ApiToken.objects.filter(digest=digest_of(key), user__is_active=True)
    if (token := tokens.select_related("user").first()) is None:
        return None
    token.user.barred_clubs = token.barred_clubs
    return token.user


def end_keys(user: User, club: Club) -> None:
    """For someone who has left a club. Their tokens go on working in their other clubs."""
    retract(Retraction.Kind.KEYS, f"{user.pk} {club.pk}")
    OneTimeLink.objects.filter(user=user).delete()
    if not user.memberships.exists():
        user.tokens.all().delete()
    for token in user.tokens.all():
        token.barred_clubs.append(club.pk)
        token.save(update_fields=["barred_clubs"])


def create_link(purpose: Purpose, user: User | None = None, issued_by: User | None = None) -> str:
    """Return the secret part of the link's address."""
    key = secrets.token_hex(16)
    OneTimeLink.objects.create(
        purpose=purpose,
        user=user,
        issued_by=issued_by,
        digest=digest_of(key),
        password_digest=digest_of(user.password) if user else "",
        expires_at=timezone.now() + LINK_LIFETIME,
    )
    return key


def needs_setup() -> bool:
    return not User.objects.exists()


def check_setup_link(key: str) -> None:
    if not (needs_setup() and _live_links(Purpose.SETUP).filter(digest=digest_of(key)).exists()):
        raise DeadLinkError


def user_for_link(purpose: Purpose, key: str) -> User:
    link = _live_links(purpose).filter(digest=digest_of(key), user__is_active=True).first()
    if link is None or link.user is None or link.password_digest != digest_of(link.user.password):
        raise DeadLinkError
    # Either of them may have joined or left a club since the link was made.
    if link.issued_by and not may_reset_password(link.issued_by, link.user):
        raise DeadLinkError
    return link.user


@transaction.atomic
def set_up_site(key: str, *, username: str, password: str, club_name: str, time_zone: str) -> User:
    """Create the first organiser and their club."""
    check_setup_link(key)
    _spend_links(Purpose.SETUP, None)
    user = User.objects.create_user(username, password=password)
    club = Club.objects.create(name=club_name, time_zone=time_zone)
    Membership.objects.create(user=user, club=club)
    return user


@transaction.atomic
def use_link(purpose: Purpose, key: str) -> User:
    user = user_for_link(purpose, key)
    _spend_links(purpose, user)
    return user


@transaction.atomic
def set_password(key: str, password: str) -> User:
    """Sessions are tied to the password, so this signs the user out everywhere."""
    user = use_link(Purpose.PASSWORD, key)
    user.set_password(password)
    user.save(update_fields=["password"])
    retract_old_password(user)
    for club in Club.objects.filter(memberships__user=user):
        audit(club, user, "password-chosen")
    return user


def retract_old_password(user: User) -> None:
    retract(Retraction.Kind.PASSWORD, user.pk, user.password)


@transaction.atomic
def add_organiser(username: str, club_name: str) -> Membership:
    """Create the user and the club as needed. A new member is an owner.

    May raise ValidationError.
    """
    username, club_name = User.normalize_username(username), club_name.strip()
    user = User.objects.filter(username=username).first()
    if user is None:
        user = User(username=username)
        user.set_unusable_password()
        user.full_clean()
        user.save()
    namesakes = Club.objects.filter(name=club_name)
    club = namesakes.filter(memberships__user=user).first() or namesakes.first()
    if club is None:
        club = Club(name=club_name)
        club.full_clean()
        club.save()
    membership, is_new = Membership.objects.get_or_create(user=user, club=club)
    if is_new:
        note_role(membership, membership.role)
        audit(club, None, "member-added", member=user.pk, role=membership.role)
    return membership


def note_role(member: Membership, role: str) -> None:
    retract(Retraction.Kind.ROLE, f"{member.user_id} {member.club_id}", role)


def _live_links(purpose: Purpose) -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(purpose=purpose, used_at=None, expires_at__gt=timezone.now())


def _spend_links(purpose: Purpose, user: User | None) -> None:
    """Spend all links of a kind in one statement, so that two requests cannot both use one."""
    if not _live_links(purpose).filter(user=user).update(used_at=timezone.now()):
        raise DeadLinkError


def digest_of(key: str) -> str:
    # The keys are long and random, so a fast hash is as safe as a slow one.
    return hashlib.sha256(key.encode()).hexdigest()


def members_of(club: Club) -> list[Membership]:
    members = club.memberships.select_related("user")
    return sorted(members, key=lambda member: alphabetical(member.user.username))


def may_reset_password(owner: User, user: User) -> bool:
    """A reset link opens the whole account, so `owner` must own every club that it is in."""
    owned = clubs_where(owner, Permission.MANAGE_PEOPLE).filter(pk=OuterRef("club"))
    in_owned_club = set(user.memberships.values_list(Exists(owned), flat=True))
    return owner != user and in_owned_club == {True}


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())
