"""A shared link's preview, the snippet that embeds the standings, and the club's publication."""

from functools import partial
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import escape

from tournaments.addresses.selectors import file_of, outside_url
from tournaments.models import Club, Tournament
from tournaments.publishing.job import is_up_to_date
from tournaments.publishing.old_sites import old_sites
from tournaments.publishing.words import fault_in_words
from tournaments.sharing.albums import Album
from tournaments.sharing.selectors import Reporter
from tournaments.web.views import site_origin

register = template.Library()
register.filter(fault_in_words)
register.filter(old_sites)


@register.simple_tag(takes_context=True)
def origin(context: Any) -> str:
    return site_origin(context["request"])


@register.filter
def placings_fit_a_pdf(tournament: Tournament) -> bool:
    return not Album(Reporter(tournament).news("standings")).why_no_pdf


@register.simple_tag
def embedding(tournament: Tournament) -> dict[str, Any]:
    online = outside_url(tournament, "standings_embedded")
    address = online or file_of(reverse("public:standings_embedded", args=[tournament.pk]))
    frame = f'src="{escape(address)}" title="{escape(tournament.name)}" width="100%" height="600"'
    return {"snippet": f'<iframe {frame} style="border: 0"></iframe>', "is_online": bool(online)}


@register.simple_tag
def web_site(club: Club) -> dict[str, Any]:
    present = club.publications.filter(withdrawing=False).defer("sections").first()
    return {
        "publication": present,
        "is_up_to_date": present and partial(is_up_to_date, present),
        "has_old": any(not site.is_kept for site in old_sites(club)),
    }
