"""A user's own API tokens."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.forms.club.accounts import TokenForm
from tournaments.services.club.accounts import create_token, revoke_token
from tournaments.views.organiser.access import OrganiserRequest


@never_cache
def tokens(request: OrganiserRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    key = create_token(request.user, form.cleaned_data["name"]) if form.is_valid() else None
    context = {"form": form, "key": key, "tokens": request.user.tokens.order_by("-created_at")}
    return render(request, "organiser/people/tokens.html", context)


def revoke(request: OrganiserRequest, pk: str) -> HttpResponse:
    revoke_token(get_object_or_404(request.user.tokens, pk=pk))
    messages.success(request, _("The token no longer works."))
    return redirect("organiser:tokens")
