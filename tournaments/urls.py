"""Gathers each feature's routes: the lists in its `urls`, and the endpoints in its `api`."""

from django.urls import URLPattern, include, path, re_path
from django.views.generic import TemplateView

from tournaments.apps import of_each_feature
from tournaments.web.api.endpoints import Schema, routes
from tournaments.web.api.problems import unknown_path

PREFIXES = {"public": "", "play": "play/", "computer": "computer/", "organiser": "desk/"}


def _pages(namespace: str) -> list[URLPattern]:
    return [one for urls in of_each_feature("urls") for one in getattr(urls, namespace, [])]


of_each_feature("api")  # importing one declares its endpoints
api = [
    *routes(),
    path("schema/", Schema.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="docs"),
    re_path("", unknown_path),
]
urlpatterns = [
    *(path(prefix, include((_pages(name), name))) for name, prefix in PREFIXES.items()),
    path("api/v1/", include((api, "api"))),
]
