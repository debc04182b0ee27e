"""What all endpoints share: reading a request, paging a list, and their entry in the schema."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias, TypeVar

from django.http import QueryDict
from drf_spectacular.utils import OpenApiResponse, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from tournaments.addresses import site_origin
from tournaments.api.fields import Body
from tournaments.api.problems import RefusalSerializer

PAGE_SIZE = 1000
REFUSALS = {
    400: "The request is malformed, or breaks a rule.",
    401: "The token is missing or not valid.",
    403: "The token's owner lacks the role for this.",
    404: "There is no such thing, or it is not yours to see.",
    409: "The request is sound, but not as things stand.",
    413: "The body is too large.",
    415: "The body is not `application/json`.",
    429: "Too much has been sent. Wait for `Retry-After` seconds.",
    503: "The database is away or its disk is full. Wait for `Retry-After` seconds.",
}

Shape: TypeAlias = type[serializers.Serializer[Any]]
Handler = TypeVar("Handler", bound=Callable[..., Any])


class Endpoint(APIView):
    """Needs a token."""

    http_method_names = ["get", "head", "post", "put", "patch", "delete"]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # Before the token is asked for, since none would help.
        if request.method not in self.allowed_methods:
            raise MethodNotAllowed(str(request.method))
        super().initial(request, *args, **kwargs)


class PublicEndpoint(Endpoint):
    """Needs a token for anything but reading."""

    permission_classes = [IsAuthenticatedOrReadOnly]


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=1_000_000, default=1)


def read_body(request: Request, shape: Shape = Body) -> dict[str, Any]:
    # DRF gives a QueryDict for an empty body that calls itself a form.
    return _validated(shape, {} if isinstance(request.data, QueryDict) else request.data)


def read_query(request: Request, shape: Shape) -> dict[str, Any]:
    return _validated(shape, request.query_params.dict())


def paged(
    request: Request, items: Any, shape: Shape, load: Callable[[Any], Iterable[Any]] = list
) -> Response:
    """One page of a list or queryset. `load` turns a slice of it into what `shape` shows."""
    page = read_query(request, PageQuery)["page"]
    found = list(load(items[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1]))
    following = replace_query_param(
        site_origin(request) + request.get_full_path(), "page", page + 1
    )
    results = shape(found[:PAGE_SIZE], many=True, context={"request": request}).data
    return Response({"results": results, "next": following if len(found) > PAGE_SIZE else None})


@cache
def page_of(shape: Shape) -> Any:
    fields = {"results": shape(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(shape.__name__.removesuffix("Serializer") + "List", fields)


def operation(
    name: str,
    answers: dict[Any, Any],
    *,
    body: Shape | None = None,
    query: Shape | None = None,
    also: Iterable[int] = (),
) -> Callable[[Handler], Handler]:
    """Describe a handler. It gets the refusals that its kind can give, and those in `also`."""

    def describe(handler: Handler) -> Handler:
        statuses = {401, 503, *also}
        if query:
            statuses.add(400)
        if "pk" in handler.__annotations__:
            statuses.add(404)
        if handler.__name__ in ("post", "put", "patch"):
            statuses |= {400, 403, 413, 415}
        if handler.__name__ == "delete":
            statuses.add(403)
        refusals = {s: OpenApiResponse(RefusalSerializer, REFUSALS[s]) for s in sorted(statuses)}
        return extend_schema(
            operation_id=name,
            summary=name.replace("_", " ").capitalize(),
            request=body,
            parameters=[query] if query else None,
            responses=answers | {s: r for s, r in refusals.items() if s not in answers},
        )(handler)

    return describe


def _validated(shape: Shape, data: Any) -> dict[str, Any]:
    serializer = shape(data=[] if data is None else data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
