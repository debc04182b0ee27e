"""Coming in from a double click, phones, the second copy and forgotten passwords."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournaments.accounts import services
from tournaments.accounts.services import Purpose, create_link
from tournaments.addresses import networks, wifi
from tournaments.addresses.selectors import room_url, room_warning
from tournaments.laptop.backups import second_copy, second_place
from tournaments.laptop.forms import PhonesForm, SecondPlaceForm
from tournaments.models import Membership, User
from tournaments.names.matching import alphabetical
from tournaments.names.printable import printable
from tournaments.web import notes, presence
from tournaments.web.forms import showing_refusals, whole_number
from tournaments.web.qr import qr_svg
from tournaments.web.views import OrganiserRequest

View = Callable[..., HttpResponse]


def only_at_computer(view: View) -> View:
    """No role is enough, since a backup holds every club of the site."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not presence.at_computer(request):
            raise Http404
        return view(request, **arguments)

    return guarded


@require_safe
@never_cache
def proof(request: HttpRequest, key: str) -> HttpResponse:
    return HttpResponse(presence.proof(key), "text/plain")


@require_safe
@never_cache
def enter(request: HttpRequest, key: str) -> HttpResponse:
    if not presence.is_entry_pass(key):
        return render(request, "laptop/expired.html", status=410)
    if services.needs_setup():
        response = redirect("setup", services.create_link(Purpose.SETUP))
    else:
        owners = User.objects.filter(memberships__role=Membership.Role.OWNER, is_active=True)
        if not request.user.is_authenticated and (owner := owners.order_by("date_joined").first()):
            auth.login(request, owner, "django.contrib.auth.backends.ModelBackend")
        if "phones" in request.GET:
            response = redirect("computer:phones")
        elif notes.read(notes.RESTORED).get("unseen"):
            response = redirect("computer:restored")
        else:
            response = redirect(settings.LOGIN_REDIRECT_URL)
    presence.admit(response)
    return response


def home(request: HttpRequest) -> HttpResponse:
    form = SecondPlaceForm(
        request.POST or None, second_place.likely_places(), second_place.second_place()
    )
    if form.is_valid():
        with showing_refusals(form):
            second_place.choose(form.folder())
            messages.success(request, _("Saved."))
            return redirect("computer:home")
    context = {
        "form": form,
        "copies": second_copy.status(),
        "warning": room_warning(request),
        "address": room_url(request, "/"),
        "accounts": sorted(User.objects.exclude(memberships=None), key=alphabetical),
    }
    return render(request, "laptop/home.html", context)


def phone_access(request: HttpRequest) -> HttpResponse:
    form = PhonesForm(request.POST or None, networks.networks(), wifi.room_network())
    if form.is_valid() and wifi.switch.listen:
        try:
            wifi.switch.set(let_in="shut" not in request.POST, name=form.cleaned_data["network"])
        except OSError as error:
            message = _("Phones cannot be let in (%(reason)s). Quit, and open Briscola Club again.")
            messages.error(request, message % {"reason": error.strerror or error})
        return redirect("computer:phones")
    seen = whole_number(request.GET.get("seen", ""))
    trial = room_url(request, reverse("computer:hello", args=[presence.phone_pass()]))
    context = {
        "form": form,
        "can_switch": bool(wifi.switch.listen),
        "let_in": wifi.are_let_in(),
        "warning": room_warning(request),
        "address": room_url(request, "/"),
        "qr": qr_svg(trial),
        "reached": seen is not None and wifi.switch.visits > seen,
        "again": f"{request.path}?seen={wifi.switch.visits if seen is None else seen}",
    }
    return render(request, "laptop/phones.html", context)


@require_safe
@never_cache
def hello(request: HttpRequest, key: str) -> HttpResponse:
    """What the trial code leads to."""
    if not constant_time_compare(key, presence.phone_pass()):
        raise Http404
    visitor = request.META.get("REMOTE_ADDR", "")
    if not networks.is_loopback(visitor) and visitor != request.META.get("SERVER_NAME"):
        wifi.switch.visits += 1
    return render(request, "laptop/hello.html")


@require_POST
def new_password(request: HttpRequest) -> HttpResponse:
    user = get_object_or_404(User, pk=printable(request.POST.get("account", "")))
    return redirect("choose_password", create_link(Purpose.PASSWORD, user))


@never_cache
def second_copy_status(request: OrganiserRequest) -> HttpResponse:
    """The desk's line about it, which a script keeps up to date."""
    status = second_copy.status()
    return render(request, "laptop/copies.html", {"copies": status}) if status else HttpResponse()
