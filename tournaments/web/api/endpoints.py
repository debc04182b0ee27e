"""An endpoint is a function under `@get`, `@post`, `@put`, `@patch` or `@delete`.

The decorator states its route, who may call it, what it takes and what it answers. That one
declaration both serves it and describes it in the schema, under the function's name.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial, wraps
from typing import Any, TypeAlias, TypeVar

from django.http import HttpResponseBase, QueryDict
from django.urls import URLPattern, path
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from tournaments.models import User
from tournaments.web.api import access
from tournaments.web.api.fields import Answer, Body
from tournaments.web.api.problems import RefusalSerializer
from tournaments.web.permissions import Permission
from tournaments.web.views import site_origin

ANYONE = None  # what an endpoint `needs` if it takes no token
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
Values: TypeAlias = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., object])

# For each route, the attributes of its view: a method for each endpoint, and DRF's policies.
_routes: dict[str, Values] = defaultdict(dict)


class ApiRequest(Request):
    """A request that has shown a token."""

    user: User


class Route(APIView):
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # A wrong method is refused before the token is asked for, since no token would help.
        if request.method not in self.allowed_methods:
            raise MethodNotAllowed(str(request.method))
        super().initial(request, *args, **kwargs)

    def get_permissions(self) -> Any:
        needs = getattr(self, str(self.request.method).lower()).needs
        return [AllowAny()] if needs is ANYONE else super().get_permissions()


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=1_000_000, default=1)


class Page(Answer):
    pass  # marks a list that is read with `PageQuery`


def _endpoint(
    method: str,
    route: str,
    answer: Any,
    *,
    needs: Permission | None = Permission.ORGANISE,
    body: Shape | OpenApiTypes | None = None,
    query: Shape | None = None,
    also: Iterable[int] = (),
    **policies: Any,
) -> Callable[[Handler], Handler]:
    """`answer` is a serializer, or serializers by status, of which the first is for success.

    After the request, the function is given what the route's `pk` names, as the model that it
    is annotated with, and then the checked `body`. Unless it returns a whole response, what it
    returns goes through the serializer. `also` lists refusals that its kind does not imply.
    """
    answers = answer if isinstance(answer, dict) else {200: answer}
    status, shape = next(iter(answers.items()))
    has_subject, has_body = "<slug:pk>" in route, method in ("post", "put", "patch")
    if method == "get" and isinstance(shape, type) and issubclass(shape, Page):
        query = query or PageQuery

    statuses = {401, 503, *also}
    if query:
        statuses.add(400)
    if has_subject:
        statuses |= {404} if needs is ANYONE else {403, 404}
    if has_body:
        statuses |= {400, 403, 413, 415}
    refusals = {s: OpenApiResponse(RefusalSerializer, REFUSALS[s]) for s in sorted(statuses)}

    def register(handler: Handler) -> Handler:
        @extend_schema(
            operation_id=handler.__name__,
            summary=handler.__name__.replace("_", " ").capitalize(),
            request=body,
            parameters=[query] if query else None,
            responses=answers | {s: r for s, r in refusals.items() if s not in answers},
        )
        @wraps(handler, updated=())
        def serve(view: Route, request: Request, pk: str = "") -> HttpResponseBase:
            given = []
            if has_subject:
                model = list(handler.__annotations__.values())[1]
                given.append(pk if model is str else access.find(request, model, pk, needs))
            if body:
                given.append(_read_body(request, body))
            elif has_body:
                _read_body(request, Body)  # refuses any field
            result = handler(request, *given)
            if isinstance(result, HttpResponseBase):
                return result
            return Response(shape and shape(result, context={"request": request}).data, status)

        vars(serve)["needs"] = needs
        _routes[route] |= {method: serve, **policies}
        return handler

    return register


get = partial(_endpoint, "get")
post = partial(_endpoint, "post")
put = partial(_endpoint, "put")
patch = partial(_endpoint, "patch")
delete = partial(_endpoint, "delete")


def routes() -> list[URLPattern]:
    """Those of every module imported so far, each named after its first endpoint."""
    patterns = []
    for route, attributes in _routes.items():
        name = next(iter(attributes.values())).__name__
        view: Any = type(name, (Route,), attributes)
        patterns.append(path(route, view.as_view(), name=name))
    return patterns


def read_query(request: Request, shape: Shape) -> Values:
    return _validated(shape, request.query_params.dict())


@cache
def page_of(shape: Shape) -> Shape:
    fields = {"results": shape(many=True), "next": serializers.URLField(allow_null=True)}
    return type(shape.__name__.removesuffix("Serializer") + "List", (Page,), fields)


def paged(request: Request, items: Any, load: Callable[[Any], Iterable[Any]] = list) -> Values:
    """One page of a list or queryset. `load` turns a slice of it into what is shown."""
    page = read_query(request, PageQuery)["page"]
    found = list(load(items[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1]))
    following = replace_query_param(
        site_origin(request) + request.get_full_path(), "page", page + 1
    )
    return {"results": found[:PAGE_SIZE], "next": following if len(found) > PAGE_SIZE else None}


def _read_body(request: Request, shape: Shape | OpenApiTypes) -> Values:
    if isinstance(shape, OpenApiTypes):  # the endpoint checks it for itself
        return dict(request.data)
    # DRF gives a QueryDict for an empty body that calls itself a form.
    empty = isinstance(request.data, QueryDict) and not request.data
    return _validated(shape, {} if empty else request.data)


def _validated(shape: Shape, data: Any) -> Values:
    serializer = shape(data=[] if data is None else data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


@cache
def _schema() -> Any:
    # The descriptions are in English, so the models' labels should be too.
    with translation.override("en"):
        return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class Schema(Route):
    def get_permissions(self) -> list[Any]:
        return []

    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(_schema())
