from typing import Any

from rest_framework import serializers

from tournaments.api.endpoints import ApiRequest, Values, get, read_query
from tournaments.api.fields import Answer, Integer, Text, Texts
from tournaments.formats.planner import Evening, propose
from tournaments.forms.setup.planner import MOST_ENTRANTS, MOST_HOURS, MOST_TABLES
from tournaments.models import Club, Tournament
from tournaments.wording.formats import FORMAT_WORDS
from tournaments.wording.planner import advice, in_words


class EveningQuery(serializers.Serializer[Any]):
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
    proposals = [in_words(proposal, start) for proposal in propose(evening)]
    return {"proposals": proposals, "advice": [] if proposals else advice(evening)}
