"""Signing in, passwords, a user's API tokens, and the pages behind one-time links."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from tournaments.accounts import members, services
from tournaments.accounts.forms import (
    DUTIES,
    ChangePasswordForm,
    NewAccountForm,
    NewPasswordForm,
    SetupForm,
    TokenForm,
)
from tournaments.accounts.services import Purpose, create_token, revoke_token
from tournaments.models import User
from tournaments.web.forms import showing_refusals
from tournaments.web.permissions import Permission, Role, may
from tournaments.web.refusals import Conflict
from tournaments.web.views import OrganiserRequest

PASSWORD_SAVED = _("Your new password is saved.")


class LoginView(auth_views.LoginView):
    template_name = "accounts/login.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_setup=services.needs_setup(), **kwargs)


class PasswordChangeView(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy(settings.LOGIN_REDIRECT_URL)
    success_message = PASSWORD_SAVED

    @transaction.atomic
    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        response = super().form_valid(form)
        services.retract_old_password(form.user)
        return response


def one_time_link(view: Callable[[HttpRequest, str], HttpResponse]) -> Callable[..., HttpResponse]:
    """Explain a dead link. Only a POST spends one, since chat apps open links to preview them."""

    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, key: str) -> HttpResponse:
        try:
            return view(request, key)
        except services.DeadLinkError:
            return render(request, "accounts/dead_link.html", status=410)

    return wrapper


@one_time_link
def setup(request: HttpRequest, key: str) -> HttpResponse:
    services.check_setup_link(key)
    form = SetupForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    user = services.set_up_site(
        key,
        username=form.cleaned_data["username"],
        password=form.cleaned_data["password"],
        club_name=form.cleaned_data["club_name"],
        time_zone=form.cleaned_data["time_zone"],
    )
    return _sign_in(request, user)


@one_time_link
def choose_password(request: HttpRequest, key: str) -> HttpResponse:
    account = services.user_for_link(Purpose.PASSWORD, key)
    form = NewPasswordForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form, "account": account})
    response = _sign_in(request, services.set_password(key, form.cleaned_data["password"]))
    messages.success(request, PASSWORD_SAVED)
    return response


@one_time_link
def login_by_link(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST":
        return _sign_in(request, services.use_link(Purpose.SIGN_IN, key))
    account = services.user_for_link(Purpose.SIGN_IN, key)
    return render(request, "accounts/login_by_link.html", {"account": account})


@one_time_link
def join(request: HttpRequest, key: str) -> HttpResponse:
    """An invitation is accepted with the account that is signed in, or else with a new one."""
    invitation = members.invitation_for(key)
    context: dict[str, Any] = {"invitation": invitation, "duty": DUTIES[Role(invitation.role)]}
    if isinstance(request.user, User):
        context["is_member"] = may(request.user, Permission.SEE_CLUB, invitation.club_id)
        if request.method == "POST" and not context["is_member"]:
            with suppress(Conflict):  # they have just joined through another invitation
                members.accept_invitation(key, request.user)
            return redirect(settings.LOGIN_REDIRECT_URL)
    else:
        context["form"] = form = NewAccountForm(request.POST or None)
        if form.is_valid():
            username, password = form.cleaned_data["username"], form.cleaned_data["password"]
            with showing_refusals(form):
                user = members.join_with_new_account(key, username=username, password=password)
                return _sign_in(request, user)
    return render(request, "accounts/join.html", context)


def _sign_in(request: HttpRequest, user: User) -> HttpResponse:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
    return redirect(settings.LOGIN_REDIRECT_URL)


@never_cache
def tokens(request: OrganiserRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    key = create_token(request.user, form.cleaned_data["name"]) if form.is_valid() else None
    context = {"form": form, "key": key, "tokens": request.user.tokens.order_by("-created_at")}
    return render(request, "accounts/tokens.html", context)


def revoke(request: OrganiserRequest, pk: str) -> HttpResponse:
    revoke_token(get_object_or_404(request.user.tokens, pk=pk))
    messages.success(request, gettext("The token no longer works."))
    return redirect("organiser:tokens")
