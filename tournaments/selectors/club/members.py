"""Who belongs to a club."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from tournaments.models import Club, Invitation, Membership, User
from tournaments.names.ordering import alphabetical
from tournaments.permissions import Permission, clubs_where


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
