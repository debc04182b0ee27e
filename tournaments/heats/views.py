"""Bringing qualifiers into a final, and answering a change in who they are."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.heats import services
from tournaments.heats.selectors import qualifying_for
from tournaments.models import Season, Tournament
from tournaments.play.feeders import live_feeders, stopped_at
from tournaments.ratings.selectors import in_playing_order
from tournaments.web.forms import number_field, showing_refusals
from tournaments.web.views import OrganiserRequest, reporting_refusals

LATEST_OFFERED = 24


def qualifiers(request: OrganiserRequest, final: Tournament) -> HttpResponse:
    form = QualifiersForm(request.POST or None, final)
    if form.is_valid():
        with showing_refusals(form):
            places = form.cleaned_data["places"]
            count = len(services.bring_in(final, form.chosen(), places, actor=request.user))
            done = ngettext("%(count)d entrant added.", "%(count)d entrants added.", count)
            nobody = gettext("There are no new qualifiers to bring in.")
            messages.success(request, done % {"count": count} if count else nobody)
            return redirect("organiser:entrant_qualifiers", final.pk)
    context = {"tournament": final, "form": form, "feeders": qualifying_for(final)}
    return render(request, "heats/entrant_qualifiers.html", context)


def follow(request: OrganiserRequest, final: Tournament) -> HttpResponse:
    keep = "keep" in request.POST
    done = (
        gettext("The entrants stay as they are.")
        if keep
        else gettext("The entrants have been changed.")
    )
    with reporting_refusals(request, done):
        (services.keep_field if keep else services.follow_changes)(final, actor=request.user)
    return redirect("organiser:entrant_qualifiers", final.pk)


def unlink(request: OrganiserRequest, final: Tournament) -> HttpResponse:
    services.unlink(final, request.POST.get("feeder", ""), actor=request.user)
    return redirect("organiser:entrant_qualifiers", final.pk)


class QualifiersForm(forms.Form):
    sources = forms.MultipleChoiceField(
        label=_("Where they qualified"),
        help_text=_("A heat is listed once it is finished."),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one heat, or a season.")},
    )
    places = number_field(
        _("How many go through from each"), _("If several share the last place, they all come.")
    )

    def __init__(self, data: Any, final: Tournament) -> None:
        super().__init__(data)
        others = Tournament.objects.live().filter(club=final.club_id).exclude(pk=final.pk)
        latest = in_playing_order(others.filter(state=Tournament.State.FINISHED)).reverse()
        seasons = final.club.seasons.exclude(ranked_by=Season.RankedBy.AFFILIATION)
        sources: list[Tournament | Season] = [*seasons[:LATEST_OFFERED], *latest[:LATEST_OFFERED]]
        self.offered = {source.pk: source for source in sources}
        choices = [(source.pk, _label(source)) for source in sources]
        self.fields["sources"].choices = choices  # type: ignore[attr-defined]
        stops = stopped_at([one for one in sources if isinstance(one, Tournament)])
        spent = live_feeders().exclude(final=final).values_list("heat", flat=True)
        numbers = {stops[pk] for pk in stops.keys() - set(spent)}
        if len(numbers) == 1:
            self.initial["places"] = numbers.pop()
        elif stops:
            self.fields["places"].help_text = _(
                "Leave it empty to take from each heat the number at which it stopped."
            )

    def chosen(self) -> list[Tournament | Season]:
        """The earliest first."""
        return [self.offered[pk] for pk in reversed(self.cleaned_data["sources"])]


def _label(source: Tournament | Season) -> str:
    if isinstance(source, Season):
        return gettext("Season's table: %(name)s") % {"name": source.name}
    day = (source.starts_at or source.created_at).astimezone(source.zone)
    return f"{source.name} · {date_format(day, 'j F Y')}"
