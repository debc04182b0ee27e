"""The static site, and the place where it is published."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers

from tournaments.api.endpoints import ApiRequest, Values, get, post, put
from tournaments.api.fields import Body, Boolean, ModelBody, Text
from tournaments.files.downloads import attachment
from tournaments.models import Club, Publication, Tournament
from tournaments.publishing import choosing
from tournaments.publishing.site import site_archive
from tournaments.wording.publishing import FAULTS

ZIP = {(200, "application/zip"): OpenApiTypes.BINARY}


class PublicationSerializer(serializers.ModelSerializer[Publication]):
    address = Text(allow_blank=True)
    message = serializers.SerializerMethodField(help_text="The fault in words, if there is one.")

    class Meta:
        model = Publication
        fields = (
            *choosing.CHOICES,
            *("host_key", "offered_key", "withdrawing", "succeeded_at", "fault", "message"),
        )

    def get_message(self, publication: Publication) -> str:
        return str(FAULTS.get(publication.fault, ""))


class PlaceChoice(ModelBody):
    address = Text(required=False, allow_blank=True, help_text="Where the public opens the folder.")
    password = Text(
        required=False,
        trim_whitespace=False,
        max_length=choosing.LONGEST_PASSWORD,
        help_text="Never given back. Leave it out to keep the one for the same server and user.",
    )

    class Meta:
        model = Publication
        fields = (*choosing.CHOICES, "password")


class TrustedKey(Body):
    key = Text(help_text="The publication's `offered_key`.")


class PublishingEnd(Body):
    take_down = Boolean(default=False, help_text="Delete the published pages too.")


@get("clubs/<slug:pk>/site.zip", ZIP)
def download_club_site(request: ApiRequest, club: Club) -> HttpResponse:
    """Its public pages as plain files, in the language of `Accept-Language`."""
    return attachment(*site_archive(club))


@get("tournaments/<slug:pk>/site.zip", ZIP, also=[409])
def download_tournament_site(request: ApiRequest, tournament: Tournament) -> HttpResponse:
    """Its public pages as plain files. A private tournament has none."""
    return attachment(*site_archive(tournament))


@get("clubs/<slug:pk>/publication/", PublicationSerializer)
def get_publication(request: ApiRequest, club: Club) -> Publication:
    """Where the club's pages are published, and how that is going."""
    return get_object_or_404(Publication, club=club)


@put("clubs/<slug:pk>/publication/", PublicationSerializer, body=PlaceChoice)
def set_publication(request: ApiRequest, club: Club, body: Values) -> Publication:
    """A new place must be in `BRISCOLA_PUBLISH_TO`. Try it next, which makes its folder."""
    return choosing.choose_place(club, **body, at_computer=False, actor=request.user)


@post("clubs/<slug:pk>/publication/try/", PublicationSerializer, also=[409])
def try_publication(request: ApiRequest, club: Club) -> Publication:
    """Writes and deletes a small file there. A refusal's code is the `fault`."""
    choosing.try_place(club)
    return choosing.publication_of(club)


@post("clubs/<slug:pk>/publication/trust/", PublicationSerializer, body=TrustedKey, also=[409])
def trust_publication_key(request: ApiRequest, club: Club, body: Values) -> Publication:
    """Accepts the key or the certificate that the server has shown."""
    choosing.trust_server(club, **body, actor=request.user)
    return choosing.publication_of(club)


@post("clubs/<slug:pk>/publication/stop/", {204: None}, body=PublishingEnd)
def stop_publication(request: ApiRequest, club: Club, body: Values) -> None:
    """The place and its password are forgotten."""
    choosing.stop_publishing(club, **body, actor=request.user)
