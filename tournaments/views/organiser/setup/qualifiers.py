"""Bringing qualifiers into a final, and answering a change in who they are."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.forms.fields import showing_refusals
from tournaments.forms.setup.qualifiers import QualifiersForm
from tournaments.models import Tournament
from tournaments.selectors.setup.qualifiers import qualifying_for
from tournaments.services.setup import qualifiers as services
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.views.organiser.feedback import reporting_refusals


def qualifiers(request: OrganiserRequest, final: Tournament) -> HttpResponse:
    form = QualifiersForm(request.POST or None, final)
    if form.is_valid():
        with showing_refusals(form):
            places = form.cleaned_data["places"]
            count = len(services.bring_in(final, form.chosen(), places, actor=request.user))
            done = ngettext("%(count)d entrant added.", "%(count)d entrants added.", count)
            messages.success(request, done % {"count": count})
            return redirect("organiser:entrant_qualifiers", final.pk)
    context = {"tournament": final, "form": form, "feeders": qualifying_for(final)}
    return render(request, "organiser/entrant_qualifiers.html", context)


def follow(request: OrganiserRequest, final: Tournament) -> HttpResponse:
    keep = "keep" in request.POST
    done = _("The entrants stay as they are.") if keep else _("The entrants have been changed.")
    with reporting_refusals(request, done):
        (services.keep_field if keep else services.follow_changes)(final, actor=request.user)
    return redirect("organiser:entrant_qualifiers", final.pk)


def unlink(request: OrganiserRequest, final: Tournament) -> HttpResponse:
    services.unlink(final, request.POST.get("feeder", ""), actor=request.user)
    return redirect("organiser:entrant_qualifiers", final.pk)
