"""`{% static %}` and `{% url %}` for every template.

Django's work out the whole address at each use. These take what the template itself says as
fixed, and leave to Django's anything but a plain name with at most one id.
"""

from functools import cached_property

from django import template
from django.template import defaulttags
from django.template.base import FilterExpression, Parser, TextNode, Token
from django.templatetags.static import do_static
from django.urls import reverse

ANY_ID = "00000"

register = template.Library()


@register.tag
def static(parser: Parser, token: Token) -> template.Node:
    node = do_static(parser, token)
    is_fixed = _is_literal(node.path) and not node.varname
    return TextNode(node.render(template.Context())) if is_fixed else node


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    node = defaulttags.url(parser, token)
    is_plain = _is_literal(node.view_name) and len(node.args) < 2 and not node.kwargs
    return PlainURLNode(node) if is_plain and not node.asvar else node


class PlainURLNode(template.Node):
    def __init__(self, usual: defaulttags.URLNode) -> None:
        self.usual = usual

    @cached_property
    def around_id(self) -> list[str]:
        return reverse(self.usual.view_name.var, args=[ANY_ID] * len(self.usual.args)).split(ANY_ID)

    def render(self, context: template.Context) -> str:
        if not self.usual.args:
            return self.around_id[0]
        pk = self.usual.args[0].resolve(context)
        if isinstance(pk, str) and pk.isascii() and pk.isalnum() and len(self.around_id) == 2:
            return pk.join(self.around_id)
        return self.usual.render(context)


def _is_literal(value: FilterExpression) -> bool:
    return isinstance(value.var, str) and not value.filters
