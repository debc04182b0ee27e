"""The club's web site: its download, and the place where it is published."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.models import Club, Tournament
from tournaments.publishing import services
from tournaments.publishing.forms import PublicationForm
from tournaments.publishing.old_sites import old_sites
from tournaments.publishing.site import percent_done, site_download
from tournaments.web.forms import showing_refusals
from tournaments.web.presence import at_computer
from tournaments.web.refusals import Refusal
from tournaments.web.views import OrganiserRequest, reporting_refusals


@never_cache
def web_site(request: OrganiserRequest, club: Club) -> HttpResponse:
    publication, old = club.publications.filter(withdrawing=False).first(), old_sites(club)
    left = next((site for site in old if site.kind and not site.removal), None)
    form = PublicationForm(request.POST or None, publication or left)
    if form.is_valid():
        with showing_refusals(form):
            here = at_computer(request)
            services.choose_place(club, **form.cleaned_data, at_computer=here, actor=request.user)
            return try_place(request, club)
    context = {
        "club": club,
        "form": form,
        "publication": publication,
        "old_sites": old,
        "in_the_form": publication or left,
    }
    return render(request, "publishing/web_site.html", context)


def try_place(request: OrganiserRequest, club: Club) -> HttpResponse:
    with suppress(Refusal):  # the page shows it, as it does the job's
        services.try_place(club)
        if not services.publication_of(club).withdrawing:
            messages.success(request, _("It works. The pages are on their way."))
    return redirect("organiser:web_site", club.pk)


def trust(request: OrganiserRequest, club: Club) -> HttpResponse:
    with reporting_refusals(request):
        services.trust_server(
            club, request.POST.get("key", "").replace("\0", ""), actor=request.user
        )
        return try_place(request, club)
    return redirect("organiser:web_site", club.pk)


def stop(request: OrganiserRequest, club: Club) -> HttpResponse:
    services.stop_publishing(club, take_down="take_down" in request.POST, actor=request.user)
    return redirect("organiser:web_site", club.pk)


def take_down_old_site(request: OrganiserRequest, club: Club) -> HttpResponse:
    site, password = request.POST.get("site", ""), request.POST.get("password", "")
    try:
        services.take_down_old_site(
            club, site, password=password, at_computer=at_computer(request), actor=request.user
        )
    except Refusal as refusal:
        if not any(old.removal and old.removal.fault in refusal.codes for old in old_sites(club)):
            messages.error(request, str(refusal))  # a fault stands beside its site
    return redirect("organiser:web_site", club.pk)


def forget_old_site(request: OrganiserRequest, club: Club) -> HttpResponse:
    with reporting_refusals(request):
        services.forget_old_site(club, request.POST.get("site", ""), actor=request.user)
    return redirect("organiser:web_site", club.pk)


@never_cache
def status_line(request: OrganiserRequest, club: Club) -> HttpResponse:
    """A script keeps it up to date."""
    return render(request, "publishing/status.html", {"club": club})


def download_club(request: OrganiserRequest, club: Club) -> HttpResponseBase:
    return _download(request, club)


def download_tournament(request: OrganiserRequest, tournament: Tournament) -> HttpResponseBase:
    with reporting_refusals(request):
        return _download(request, tournament)
    return redirect("organiser:afterwards", tournament.pk)


def _download(request: OrganiserRequest, subject: Club | Tournament) -> HttpResponseBase:
    if "progress" not in request.GET:
        return site_download(subject)
    progress = {"percent": percent_done.get(subject.pk)}
    return JsonResponse(progress, headers={"Cache-Control": "no-store"})
