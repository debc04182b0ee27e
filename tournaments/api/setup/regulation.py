from rest_framework.request import Request

from tournaments.api.endpoints import ANYONE, Values, get
from tournaments.api.fields import Answer, Boolean, Text, Texts
from tournaments.models import Tournament
from tournaments.selectors.setup.regulation import write_regulation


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
