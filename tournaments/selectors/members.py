"""Who belongs to a club, and what their role lets them do."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from tournaments.models import Club, Invitation, Membership, User

Role = Membership.Role
# Each role may do all that those before it may.
RANKS = (Role.SCORER, Role.ORGANISER, Role.OWNER)


def role_in(user: User, club_id: str) -> Role | None:
    found = user.memberships.filter(club=club_id).values_list("role", flat=True).first()
    return Role(found) if found else None


def at_least(role: Role) -> tuple[Role, ...]:
    return RANKS[RANKS.index(role) :]


def clubs_of(user: User, role: Role) -> QuerySet[Club]:
    return Club.objects.filter(memberships__user=user, memberships__role__in=at_least(role))


def members_of(club: Club) -> QuerySet[Membership]:
    return club.memberships.select_related("user").order_by("user__username")


def may_reset_password(owner: User, user: User) -> bool:
    """A reset link opens the whole account, so it must lead to nothing that `owner` lacks."""
    owned = clubs_of(owner, Role.OWNER).filter(pk=OuterRef("club"))
    in_owned_club = set(user.memberships.values_list(Exists(owned), flat=True))
    return owner != user and in_owned_club == {True}


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())
