"""A final's entrants, from its heats or from a season's table."""

from tournaments.entrants.api import EntrantSerializer, added_rows
from tournaments.heats import services
from tournaments.heats.selectors import qualifying_for
from tournaments.models import Tournament
from tournaments.web.api.endpoints import ApiRequest, Values, get, page_of, paged, post
from tournaments.web.api.fields import Answer, Body, Boolean, Integer, Text, Texts


class QualifierSource(Body):
    tournament = Text(required=False, help_text="A finished heat.")
    season = Text(required=False, help_text="In place of `tournament`.")
    places = Integer(
        required=False,
        help_text="All who share the last of them come. Without it, where the heat stopped.",
    )


class QualifierSerializer(Answer):
    name = Text()
    players = Texts()
    rank = Integer(allow_null=True)


class FeederSerializer(Answer):
    id = Text(source="feeder.pk")
    tournament = Text(source="feeder.heat_id", allow_null=True)
    season = Text(source="feeder.season_id", allow_null=True)
    places = Integer(source="feeder.places")
    reopened = Boolean(
        source="is_reopened",
        help_text="The heat, or an evening, is back in play. Until it is closed, nothing changes.",
    )
    qualified = QualifierSerializer(many=True)
    gained = QualifierSerializer(many=True, help_text="They qualify now, and did not before.")
    lost = QualifierSerializer(many=True, help_text="They were brought in, and no longer qualify.")


class Following(Body):
    keep = Boolean(default=False, help_text="Leave the entrants as they are.")


class FeederChoice(Body):
    feeder = Text(help_text="Its id.")


@get("tournaments/<slug:pk>/entrants/from/", page_of(FeederSerializer))
def list_feeders(request: ApiRequest, final: Tournament) -> Values:
    """The heats and seasons that its entrants came from, and any change in who qualifies."""
    return paged(request, qualifying_for(final))


@post(
    "tournaments/<slug:pk>/entrants/from/",
    {201: page_of(EntrantSerializer)},
    body=QualifierSource,
    also=[409],
)
def bring_in_qualifiers(request: ApiRequest, final: Tournament, body: Values) -> Values:
    """Enter those ranked that high. Answers with those added; repeating it adds nobody."""
    places = body.pop("places", None)
    sources = [services.find_source(final, **body)]
    return added_rows(request, final, services.bring_in(final, sources, places, actor=request.user))


@post("tournaments/<slug:pk>/entrants/from/follow/", {204: None}, body=Following, also=[409])
def follow_qualifiers(request: ApiRequest, final: Tournament, body: Values) -> None:
    """Those who qualify now take the places of those who no longer do."""
    answer = services.keep_field if body["keep"] else services.follow_changes
    answer(final, actor=request.user)


@post("tournaments/<slug:pk>/entrants/from/unlink/", {204: None}, body=FeederChoice)
def unlink_feeder(request: ApiRequest, final: Tournament, body: Values) -> None:
    """Those who were brought in stay."""
    services.unlink(final, body["feeder"], actor=request.user)
