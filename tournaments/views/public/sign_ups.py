"""What a player's phone opens before play. These pages are personal, so none is cached."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.forms.fields import showing_refusals
from tournaments.forms.setup.sign_ups import SignUpForm
from tournaments.live.visibility import mark_unlisted, visible_tournament
from tournaments.models import Registration
from tournaments.selectors.room.links import entrant_path
from tournaments.selectors.setup.sign_ups import entrant_of, queue, takes_sign_ups
from tournaments.services.setup import sign_ups
from tournaments.services.setup.check_in import note_phone_visit
from tournaments.throttles import count_anonymous_write
from tournaments.views.public.tournaments import tournament_page

# Leads a phone back to its status page from the form.
COOKIE = "sign_up"
COOKIE_SECONDS = 90 * 24 * 60 * 60


@never_cache
def sign_up(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = visible_tournament(request, pk)
    form = SignUpForm(request.POST or None, tournament=tournament)
    if form.is_valid():
        count_anonymous_write(request, tournament)
        with showing_refusals(form):
            key = sign_ups.sign_up(tournament, **form.arguments()).key
            response = redirect("public:sign_up_status", key)
            response.set_cookie(
                COOKIE,
                key,
                COOKIE_SECONDS,
                path=reverse("public:sign_up", args=[pk]),
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
            return response
    page = tournament_page(
        request,
        tournament,
        "sign_up",
        form=form,
        is_open=takes_sign_ups(tournament),
        full=queue(tournament).full,
        earlier=tournament.registrations.filter(key=request.COOKIES.get(COOKIE, "")).first(),
    )
    return mark_unlisted(page, tournament)


@require_safe
@never_cache
def status(request: HttpRequest, key: str) -> HttpResponse:
    registration = get_object_or_404(Registration, key=key)
    tournament = visible_tournament(request, registration.tournament_id)
    entrant = entrant_of(registration)
    link = ""
    if entrant and not entrant.link_renewed:
        link = entrant_path(entrant.pk, entrant.link_key)
    response = tournament_page(
        request,
        tournament,
        "sign_up_status",
        registration=registration,
        position=queue(tournament).position(registration),
        entrant=entrant,
        link=link,
    )
    response["X-Robots-Tag"] = "noindex"
    response["Referrer-Policy"] = "strict-origin"
    return response


@require_safe
@never_cache
def hello(request: HttpRequest, pk: str) -> HttpResponse:
    """The page behind "try it with your phone"."""
    tournament = visible_tournament(request, pk)
    count_anonymous_write(request, tournament)
    note_phone_visit(tournament)
    page = render(request, "public/hello.html", {"tournament": tournament})
    return mark_unlisted(page, tournament)
