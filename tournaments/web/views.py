"""Who may open the organiser's pages. Every route in `urls` goes through `page`.

What is not of the user's own clubs, or is in the bin, is not found. A member without the
permission is forbidden.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST, require_safe

from tournaments.models import Club, Entrant, Match, Registration, Round, Tournament, User
from tournaments.web import jobs
from tournaments.web.permissions import Permission, require
from tournaments.web.refusals import Refusal
from tournaments.web.repeats import once

View = Callable[..., HttpResponseBase]
PAGE_SIZE = 24  # fills a grid of two, three or four cards across


class OrganiserRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: User


def page(
    route: str,
    view: View,
    name: str,
    needs: Permission = Permission.ORGANISE,
    guard: Callable[[View], View] = once,
    **arguments: str,
) -> URLPattern:
    """A view that takes no `pk` is given what it names, as the model that it is annotated with."""

    @wraps(view)
    def with_subject(request: OrganiserRequest, pk: str, **arguments: str) -> HttpResponseBase:
        model = list(view.__annotations__.values())[1]
        return view(request, _find(request.user, model, pk, needs), **arguments)

    has_subject = "<slug:pk>" in route and "pk" not in view.__annotations__
    guarded = login_required(guard(with_subject if has_subject else view))
    return path(route, guarded, arguments, name)


button = partial(page, guard=lambda view: require_POST(once(view)))
read_only = partial(page, guard=require_safe)
# For what a script sends often, and is safe to repeat by itself.
scripted = partial(page, guard=require_POST)


def _find(user: User, model: Any, pk: str, needs: Permission) -> Any:
    if model is Tournament:
        owner = found = get_object_or_404(model.objects.select_related("club"), pk=pk)
    elif model in (Entrant, Registration):
        found = get_object_or_404(model.objects.select_related("tournament"), pk=pk)
        owner = found.tournament
    elif model in (Round, Match):
        related = ("round", "result") if model is Match else ()
        found = get_object_or_404(
            model.objects.select_related("stage__tournament", *related), pk=pk
        )
        owner = found.stage.tournament
    else:
        found = get_object_or_404(model, pk=pk)
        require(user, needs, pk if model is Club else found.club_id)
        return found
    if owner.deleted_at:
        raise Http404
    require(user, needs, owner.club_id)
    if model in (Tournament, Registration):
        jobs.wait_for(owner)
    return found


@contextmanager
def reporting_refusals(request: HttpRequest, done: str = "") -> Iterator[None]:
    """The next page shows the refusal that ended the block, or else `done`."""
    try:
        yield
        messages.success(request, done)  # an empty message is not shown
    except Refusal as refusal:
        messages.error(request, str(refusal))


def page_of(request: HttpRequest, items: Any, size: int = PAGE_SIZE) -> Page[Any]:
    """The part of a list or queryset that `?page=` asks for, or else the nearest that exists."""
    return Paginator(items, size).get_page(request.GET.get("page"))


def site_origin(request: HttpRequest) -> str:
    """The scheme and host by which this reader knows the site."""
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
