from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.endpoints import Route


class Schema(Route):
    def get_permissions(self) -> list[Any]:
        return []

    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        # The descriptions are in English, so the models' labels should be too.
        with translation.override("en"):
            return Response(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]
