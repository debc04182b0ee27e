from django.urls import path
from django.utils import translation
from django.views.generic import TemplateView
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.endpoints import PublicEndpoint


class Schema(PublicEndpoint):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        # The descriptions are in English, so the models' labels should be too.
        with translation.override("en"):
            return Response(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


urlpatterns = [
    path("schema/", Schema.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="docs"),
]
