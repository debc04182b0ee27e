from django.urls import path

from tournaments.views.organiser import history, members, tokens

urlpatterns = [
    path("club/<slug:pk>/people/", members.people, name="members"),
    path("club/<slug:pk>/history/", history.club_history, name="club_history"),
    path("member/<slug:pk>/", members.edit, name="member"),
    path("member/<slug:pk>/password/", members.password_link, name="member_password"),
    path("member/<slug:pk>/remove/", members.remove, name="member_remove"),
    path("invitation/<slug:pk>/revoke/", members.revoke_invitation, name="invitation_revoke"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("token/<slug:pk>/revoke/", tokens.revoke, name="token_revoke"),
]
