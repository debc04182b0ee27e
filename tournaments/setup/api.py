"""Tournaments, their regulation and the planner."""

from functools import partial
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from scoring.card_games import CARD_GAMES
from tournaments.formats.options import OPTIONS, Option
from tournaments.formats.planner import Evening, propose
from tournaments.formats.registry import FORMATS
from tournaments.models import Club, Tournament
from tournaments.models.tournaments import DETAILS
from tournaments.play.draws.advice import redraw_is_advisable
from tournaments.play.progress import StepKind, next_step
from tournaments.play.stages import MOST_ENTRANTS
from tournaments.play.words.formats import FORMAT_WORDS
from tournaments.play.words.options import OPTION_WORDS
from tournaments.setup import services
from tournaments.setup.planner import MOST_HOURS, MOST_TABLES, advice, in_words, planned_games
from tournaments.setup.regulation import write_regulation
from tournaments.web.api import access
from tournaments.web.api.endpoints import (
    ANYONE,
    ApiRequest,
    Values,
    get,
    page_of,
    paged,
    patch,
    post,
    read_query,
)
from tournaments.web.api.fields import (
    Answer,
    Body,
    Boolean,
    Integer,
    Integers,
    ModelBody,
    Number,
    Text,
    Texts,
)
from tournaments.web.api.problems import ProblemSerializer
from tournaments.web.jobs import wait_for
from tournaments.web.permissions import Permission, clubs_where
from tournaments.web.refusals import Refusal
from tournaments.web.veils import all_veiled, veiled
from tournaments.web.views import site_origin

LINKS = {
    "public": "public:tournament",
    "standings": "public:standings",
    "screen": "public:screen",
    "print": "public:print_tables",
}


class StageSerializer(Body):
    """Everything but `format` has a default. Give at most one length of match."""

    def get_fields(self) -> dict[str, Any]:
        options = {name: _option_field(option) for name, option in OPTIONS.items()}
        formats = {name: FORMAT_WORDS[name].name for name in FORMATS}
        return {"format": serializers.ChoiceField(list(formats.items())), **options}


def _option_field(option: Option[Any]) -> Any:
    """It checks the type. The service checks the range, and names the stage at fault."""
    common: dict[str, Any] = {"required": False, "allow_null": option.default is None}
    choices = [(choice, OPTION_WORDS[option.name].choices[choice]) for choice in option.choices]
    if option.kind is list:
        child: Any = serializers.ChoiceField(choices) if choices else Text()
        child = Integer() if option.rising else child
        return serializers.ListField(child=child, **common)
    if option.kind is dict:
        return serializers.DictField(child=Number(), **common)
    if option.kind is str:
        return serializers.ChoiceField(choices, **common)
    if option.kind is int:
        return Integer(min_value=0, **common)
    return (Number if option.kind is float else Boolean)(**common)


class TournamentBody(ModelBody):
    bid_multipliers = serializers.ListField(
        child=Integers(min_length=2, max_length=2),
        required=False,
        help_text="Chiamata. Each pair is a bid, and the factor that applies from that bid up.",
    )
    place_prizes = Texts(required=False, help_text="One for each place, from the first.")


class NewTournament(TournamentBody):
    club = Text(required=False, help_text="Needed only if you belong to several.")
    stages = StageSerializer(many=True)

    class Meta:
        model = Tournament
        fields = (*DETAILS, "stages", "club")


class TournamentChange(TournamentBody):
    stages = StageSerializer(many=True, required=False)
    confirm = Boolean(required=False, help_text="Allows new multipliers to void later results.")

    class Meta:
        model = Tournament
        fields = (*DETAILS, "stages", "confirm")
        extra_kwargs = {"name": {"required": False}}


class TournamentSummarySerializer(serializers.ModelSerializer[Tournament]):
    pending = Boolean(help_text="True until draws and standings have caught up.")
    place_prizes = Texts(read_only=True)
    stages = StageSerializer(many=True)
    links = serializers.SerializerMethodField(help_text="Pages that need no login.")

    class Meta:
        model = Tournament
        fields: tuple[str, ...] = (
            *("id", "club", *DETAILS),
            *("stages", "state", "step", "pending", "clock_ends_at", "links"),
        )
        read_only_fields = (*DETAILS, "state", "step", "clock_ends_at")

    @extend_schema_field(
        {
            "type": "object",
            "properties": {name: {"type": "string", "format": "uri"} for name in LINKS},
            "required": list(LINKS),
        }
    )
    def get_links(self, tournament: Tournament) -> dict[str, str]:
        return {
            name: site_origin(self.context["request"])
            + reverse(route, kwargs={"pk": tournament.pk})
            for name, route in LINKS.items()
        }


class NextStepSerializer(Answer):
    kind = serializers.ChoiceField([kind.value for kind in StepKind])
    name = Text(source="label")
    stage = Integer(source="stage.number")
    blockers = ProblemSerializer(many=True)
    note = Text(allow_blank=True, help_text="Why it is not the step expected.")


class TournamentSerializer(TournamentSummarySerializer):
    """`next_step`, `redraw_advisable` and `job_problems` are for the club's organisers only."""

    next_step = NextStepSerializer(required=False, allow_null=True)
    redraw_advisable = Boolean(
        required=False,
        help_text="After a correction, the unplayed Swiss round can be paired better.",
    )
    job_problems = ProblemSerializer(many=True, required=False)

    class Meta(TournamentSummarySerializer.Meta):
        fields = (
            *TournamentSummarySerializer.Meta.fields,
            *("next_step", "redraw_advisable", "job_problems"),
        )

    def to_representation(self, tournament: Tournament) -> Values:
        """As it stands after the request, and after its job if that is quick."""
        request = self.context["request"]
        tournament.refresh_from_db()
        if request.method not in SAFE_METHODS:
            wait_for(tournament)
        data = dict(TournamentSummarySerializer(veiled(tournament), context=self.context).data)
        if access.sees_unpublished(request, tournament):
            failed = _("The draw or the standings could not be worked out. Try again.")
            data["job_problems"] = [
                {"code": found["code"], "message": failed, "error": found["error"]}
                for found in tournament.job_problems
            ]
            data["next_step"] = (step := next_step(tournament)) and NextStepSerializer(step).data
            data["redraw_advisable"] = redraw_is_advisable(tournament)
        return data


@get("tournaments/", page_of(TournamentSummarySerializer))
def list_tournaments(request: ApiRequest) -> Values:
    """Those of all your clubs, newest first."""
    clubs = clubs_where(request.user, Permission.SEE_CLUB)
    tournaments = Tournament.objects.live().filter(club__in=clubs)
    return paged(request, tournaments.prefetch_related("stages"))


@post("tournaments/", {201: TournamentSerializer}, body=NewTournament)
def create_tournament(request: ApiRequest, details: Values) -> Tournament:
    """It starts as a draft, which takes entries."""
    club, stages = _chosen_club(request, details.pop("club", None)), details.pop("stages")
    return services.create_tournament(club, details, stages, actor=request.user)


@get("tournaments/<slug:pk>/", TournamentSerializer, needs=ANYONE)
def get_tournament(request: Request, tournament: Tournament) -> Tournament:
    """After a change, read this until `pending` is false."""
    return tournament


@patch("tournaments/<slug:pk>/", TournamentSerializer, body=TournamentChange, also=[409])
def change_tournament(request: ApiRequest, tournament: Tournament, details: Values) -> Tournament:
    """Details left out stay as they are. `stages` replaces every option of every stage."""
    stages, confirm = details.pop("stages", None), details.pop("confirm", False)
    services.update_tournament(tournament, details, stages, actor=request.user, confirm=confirm)
    return tournament


@get("clubs/<slug:pk>/tournaments/", page_of(TournamentSummarySerializer), needs=ANYONE)
def list_club_tournaments(request: Request, club: Club) -> Values:
    """Those on the club's public page, newest first."""
    listed = Tournament.objects.listed().filter(club=club).prefetch_related("stages")
    return paged(request, listed, partial(all_veiled, club=club))


def _chosen_club(request: ApiRequest, pk: str | None) -> Club:
    """Someone who organises for only one club need not name it."""
    own = clubs_where(request.user, Permission.ORGANISE)
    clubs = own if pk is None else own.filter(pk=pk)
    if not clubs:
        raise PermissionDenied(_("Only the club's organisers can do this."))
    if len(clubs) > 1:
        message = _("You belong to several clubs. Say which one in “club”.")
        raise Refusal.because("required", message, field="club")
    return clubs[0]


class ArticleSerializer(Answer):
    title = Text()
    text = Text(allow_blank=True)
    entries = Texts(help_text="A list that follows the text.")
    in_order = Boolean(help_text="Whether the order of that list matters.")
    closing = Text(allow_blank=True, help_text="Text that follows the list.")


class RegulationPartSerializer(Answer):
    heading = Text(allow_blank=True)
    articles = ArticleSerializer(many=True)


class RegulationSerializer(Answer):
    parts = RegulationPartSerializer(many=True)


@get("tournaments/<slug:pk>/regulation/", RegulationSerializer, needs=ANYONE)
def get_regulation(request: Request, tournament: Tournament) -> Values:
    """Written from the settings, in the language asked for. Its wording may change."""
    return {"parts": write_regulation(tournament)}


class EveningQuery(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(planned_games().items()), default="briscola")
    variant = serializers.ChoiceField(Tournament.Variant.choices, default="pairs")
    alone = serializers.BooleanField(
        default=False, help_text="In pairs: the entrants are people, who change partner."
    )
    entrants = serializers.IntegerField(min_value=2, max_value=MOST_ENTRANTS)
    tables = serializers.IntegerField(min_value=1, max_value=MOST_TABLES)
    hours = serializers.DecimalField(
        None, None, coerce_to_string=True, min_value=0, max_value=MOST_HOURS
    )
    start = serializers.TimeField(required=False, help_text="Such as 21:00.")


class ProposalSerializer(Answer):
    scheme = serializers.ChoiceField(list(FORMAT_WORDS))
    name = Text()
    description = Text()
    minutes = Integer()
    finish = serializers.TimeField(allow_null=True, help_text="Null without `start`.")
    fewest_matches = Integer(help_text="The fewest that anyone plays.")
    stages = serializers.ListField(
        child=serializers.DictField(), help_text="Ready for `POST tournaments/`."
    )


class PlanSerializer(Answer):
    proposals = ProposalSerializer(many=True)
    advice = Texts(help_text="When nothing fits: changes that are each enough.")


@get("clubs/<slug:pk>/planner/", PlanSerializer, query=EveningQuery)
def plan_evening(request: ApiRequest, club: Club) -> Values:
    """The formats that finish in time, best fit first. It stores nothing."""
    query = read_query(request, EveningQuery)
    start, minutes = query.pop("start", None), round(query.pop("hours") * 60)
    evening = Evening(minutes=minutes, **query)
    services.check_seating(CARD_GAMES[evening.game], evening.variant)
    proposals = [in_words(proposal, start) for proposal in propose(evening)]
    return {"proposals": proposals, "advice": [] if proposals else advice(evening)}
