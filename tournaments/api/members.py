"""A club's people, for its owners, and the caller's own tokens."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.addresses import room_url
from tournaments.api import access
from tournaments.api.endpoints import Endpoint, PageQuery, operation, page_of, paged, read_body
from tournaments.api.fields import Body, Text
from tournaments.models import ApiToken, Invitation, Membership
from tournaments.models.clubs import NAME_LENGTH
from tournaments.permissions import Permission, Role, require
from tournaments.selectors.members import members_of, open_invitations
from tournaments.services import accounts, members

SECRET = {"Cache-Control": "no-store"}


class MemberSerializer(serializers.ModelSerializer[Membership]):
    username = serializers.CharField(source="user.username")

    class Meta:
        model = Membership
        fields = ("id", "username", "role")


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    url = serializers.URLField(required=False, help_text="Only when it is made.")

    class Meta:
        model = Invitation
        fields = ("id", "role", "note", "expires_at", "url")


class PasswordLinkSerializer(serializers.Serializer[Any]):
    url = serializers.URLField()


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ("id", "name", "created_at")


class RoleChoice(Body):
    role = serializers.ChoiceField(Role.choices)


class NewInvitation(RoleChoice):
    note = Text(max_length=NAME_LENGTH, required=False, allow_blank=True, help_text="For whom.")


class Members(Endpoint):
    @operation("list_members", {200: page_of(MemberSerializer)}, query=PageQuery, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """The club's people and their roles."""
        return paged(
            request,
            members_of(access.club(request, pk, Permission.MANAGE_PEOPLE)),
            MemberSerializer,
        )


class Member(Endpoint):
    @operation("change_role", {200: MemberSerializer}, body=RoleChoice, also=[409])
    def patch(self, request: Request, pk: str) -> Response:
        """The last owner cannot step down."""
        member = _member(request, pk)
        members.change_role(member, **read_body(request, RoleChoice), actor=access.actor(request))
        return Response(MemberSerializer(member).data)

    @operation("remove_member", {204: None}, also=[409])
    def delete(self, request: Request, pk: str) -> Response:
        """The last owner cannot be removed."""
        members.remove_member(_member(request, pk), actor=access.actor(request))
        return Response(status=204)


class PasswordLink(Endpoint):
    @operation("create_password_link", {201: PasswordLinkSerializer}, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """A one-time link, for a member all of whose clubs you own."""
        member = _member(request, pk)
        read_body(request)
        key = members.create_password_link(member, actor=access.actor(request))
        url = room_url(request, reverse("choose_password", args=[key]))
        return Response({"url": url}, 201, headers=SECRET)


class Invitations(Endpoint):
    @operation(
        "list_invitations", {200: page_of(InvitationSerializer)}, query=PageQuery, also=[403]
    )
    def get(self, request: Request, pk: str) -> Response:
        """Those that can still be accepted."""
        club = access.club(request, pk, Permission.MANAGE_PEOPLE)
        return paged(request, open_invitations().filter(club=club), InvitationSerializer)

    @operation("invite", {201: InvitationSerializer}, body=NewInvitation)
    def post(self, request: Request, pk: str) -> Response:
        """A one-time link, which is accepted in a browser."""
        club = access.club(request, pk, Permission.MANAGE_PEOPLE)
        body = read_body(request, NewInvitation)
        invitation, key = members.invite(club, **body, actor=access.actor(request))
        url = room_url(request, reverse("join", args=[key]))
        return Response({**InvitationSerializer(invitation).data, "url": url}, 201, headers=SECRET)


class OneInvitation(Endpoint):
    @operation("revoke_invitation", {204: None})
    def delete(self, request: Request, pk: str) -> Response:
        """Its link stops working."""
        invitation = get_object_or_404(Invitation, pk=pk)
        require(request.user, Permission.MANAGE_PEOPLE, invitation.club_id)
        members.revoke_invitation(invitation, actor=access.actor(request))
        return Response(status=204)


class Tokens(Endpoint):
    @operation("list_tokens", {200: page_of(TokenSerializer)}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """Your own. A token cannot make another, or revoking it would not shut its holder out."""
        return paged(request, access.actor(request).tokens.order_by("-created_at"), TokenSerializer)


class Token(Endpoint):
    @operation("revoke_token", {204: None})
    def delete(self, request: Request, pk: str) -> Response:
        """One of your own."""
        accounts.revoke_token(get_object_or_404(access.actor(request).tokens, pk=pk))
        return Response(status=204)


def _member(request: Request, pk: str) -> Membership:
    member = get_object_or_404(Membership, pk=pk)
    require(request.user, Permission.MANAGE_PEOPLE, member.club_id)
    return member


urlpatterns = [
    path("clubs/<slug:pk>/members/", Members.as_view()),
    path("members/<slug:pk>/", Member.as_view()),
    path("members/<slug:pk>/password-link/", PasswordLink.as_view()),
    path("clubs/<slug:pk>/invitations/", Invitations.as_view()),
    path("invitations/<slug:pk>/", OneInvitation.as_view()),
    path("tokens/", Tokens.as_view()),
    path("tokens/<slug:pk>/", Token.as_view()),
]
