"""The entrant's page, and what it sends. The link's key is exchanged once for a cookie."""

import hashlib
import json
import threading
from collections.abc import Callable
from datetime import timedelta
from functools import partial, wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from tournaments.entrants.links import entrant_path, linked_entrant
from tournaments.models import Entrant, Tournament
from tournaments.phones.forms import ReportForm
from tournaments.phones.own_page import own_matches, place_of, situation_of
from tournaments.phones.reports import lost_a_game
from tournaments.phones.services import report_game, take_back_game
from tournaments.play.matches.match_end import match_end
from tournaments.sheets.forms import entry_form
from tournaments.web.forms import whole_number
from tournaments.web.refusals import Refusal
from tournaments.web.throttles import count_link_write
from tournaments.web.veils import public_tournament

# A new round changes every phone's page at once. Their polls take turns, and one that does not
# get its turn soon asks again later, so that the desk's saves never queue behind a whole room.
TURN_SECONDS = 0.03
RETRY_SECONDS = 2
_turn = threading.Lock()
COOKIE = "briscola_link_key"
COOKIE_AGE = timedelta(days=365)
LINK_IS_DEAD = 410  # a 403 is left to mean a stale CSRF token, which the page can mend


@require_safe
def page(request: HttpRequest, pk: str) -> HttpResponse:
    if "seen" not in request.GET:
        return _whole_page(request, pk)
    if not _turn.acquire(timeout=TURN_SECONDS):
        return HttpResponse(status=204, headers={"Retry-After": RETRY_SECONDS})
    try:
        return _changes(request, pk)
    finally:
        _turn.release()


def with_link(view: Callable[[HttpRequest, Entrant], HttpResponse]) -> Callable[..., HttpResponse]:
    """Give the view its entrant, or else show the page that opens a link or says it is dead."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, pk: str) -> HttpResponse:
        entrant = linked_entrant(pk, request.COOKIES.get(COOKIE, ""))
        by_script = request.method == "POST" or "seen" in request.GET
        if entrant and entrant.pk == pk:
            response = view(request, entrant)
        elif entrant and not by_script:  # drawn into a team; a page that is open reloads first
            response = redirect(entrant_path(entrant.pk, entrant.link_key))
        else:
            dead = COOKIE in request.COOKIES
            status = LINK_IS_DEAD if dead or by_script else 200
            response = render(
                request, "phones/opening.html", {"pk": pk, "dead": dead}, status=status
            )
        response["X-Robots-Tag"] = "noindex"
        response["Referrer-Policy"] = "same-origin"
        return response

    return guarded


@with_link
def _whole_page(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    return _page(request, entrant, own_matches(entrant))


@with_link
def _changes(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    """Nothing, only the entrant's place, or the whole page, by what has changed."""
    seen_room, seen_situation, table, *_ = f"{request.GET['seen']}~~".split("~")
    if seen_room == _room_stamp(entrant.tournament):
        return HttpResponse(status=204)
    matches = own_matches(entrant)
    stamp = _stamp(entrant.tournament, matches)
    if stamp.endswith(f"~{seen_situation}"):
        context = {"stamp": f"{stamp}~{table}", "place": place_of(entrant, whole_number(table))}
        page = render_to_string("phones/place.html", context | {"tournament": entrant.tournament})
        return HttpResponse(page)
    return _page(request, entrant, matches)


@require_POST
@with_link
def send(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    """Answers with the whole page, so that a phone that hears back also knows what comes next."""
    count_link_write(entrant)
    form, refusal = ReportForm(request.POST), None
    try:
        sending = form.sending(entrant)
        if form.cleaned_data["undo"]:
            take_back_game(sending)
        else:
            report_game(sending, form.game(sending))
    except Refusal as error:
        refusal = error
    entrant.refresh_from_db()
    entrant.tournament = public_tournament(entrants=entrant)
    return _page(request, entrant, own_matches(entrant), refusal)


def _page(
    request: HttpRequest,
    entrant: Entrant,
    matches: list[tuple[str, int]],
    refusal: Refusal | None = None,
) -> HttpResponse:
    situation = situation_of(entrant, matches)
    context = {
        "tournament": entrant.tournament,
        "stamp": f"{_stamp(entrant.tournament, matches)}~{situation.table}",
        "situation": situation,
        "refusal": refusal,
    }
    if scoring := situation.scoring:
        card = scoring.own.card
        context |= {
            "scoring": scoring,
            "card": card,
            "match_end": match_end(card),
            "lost_a_game": lost_a_game(scoring.reports, scoring.own),
            "make_form": partial(entry_form, card),
            "storage_key": f"play-{entrant.pk}-{card.match.pk}",
            "questions": [
                (claim, card.sides[claim.report.side], json.dumps(claim.report.record))
                for claim in (*scoring.contested, *scoring.to_confirm)
            ],
        }
    return render(request, "phones/play.html", context, status=422 if refusal else 200)


def _stamp(tournament: Tournament, matches: list[tuple[str, int]]) -> str:
    """The room's stamp, then one that covers all of the entrant's page but their place."""
    facts = repr([tournament.edition, tournament.state, tournament.step, matches])
    return f"{_room_stamp(tournament)}~{hashlib.blake2s(facts.encode(), digest_size=8).hexdigest()}"


def _room_stamp(tournament: Tournament) -> str:
    return f"{tournament.edition}.{tournament.version}"


@require_POST
@never_cache
@sensitive_post_parameters("key")
def open_link(request: HttpRequest, pk: str) -> HttpResponse:
    key = request.POST.get("key", "")
    if linked_entrant(pk, key) is None:
        return HttpResponse(status=LINK_IS_DEAD)
    response = HttpResponse(status=204)
    response.set_cookie(
        COOKIE,
        key,
        max_age=COOKIE_AGE,
        path=reverse("play:page", args=[pk]),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response
