"""What a chat app reads to make a shared link's preview."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from tournaments.addresses import site_origin

register = template.Library()


@register.simple_block_tag
def one_line(content: SafeString) -> SafeString:
    """Rendered text, fit for an attribute. With `as`, a block can be used more than once."""
    return SafeString(" ".join(content.split()).replace('"', "&quot;"))


@register.simple_tag(takes_context=True)
def origin(context: Any) -> str:
    return site_origin(context["request"])
