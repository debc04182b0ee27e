from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

View = Callable[[HttpRequest], HttpResponseBase]


def answer_unchanged_pages(get_response: View) -> View:
    return get_response
