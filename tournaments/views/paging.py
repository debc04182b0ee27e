from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

PAGE_SIZE = 24  # fills a grid of two, three or four cards across


def page_of(request: HttpRequest, items: Any, size: int = PAGE_SIZE) -> Page[Any]:
    """The part of a list or queryset that `?page=` asks for, or else the nearest that exists."""
    return Paginator(items, size).get_page(request.GET.get("page"))
