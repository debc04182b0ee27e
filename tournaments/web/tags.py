"""Template tags for live parts, roles, attributes and the game's words."""

from dataclasses import dataclass

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tournaments.web.live.parts import cached_part
from tournaments.web.permissions import permissions_in
from tournaments.web.rule_words import BRISCOLA_WORDS, with_minus

register = template.Library()
register.filter(permissions_in)
register.filter("with_minus", with_minus, is_safe=True)


@dataclass(eq=False)
class PartNode(template.Node):
    nodelist: NodeList
    name: str | None
    key: list[FilterExpression]
    stamp: list[FilterExpression]

    def render(self, context: template.Context) -> str:
        if self not in context.render_context:  # a table has hundreds of parts, and asking is slow
            context.render_context[self] = get_language()
        shown = (value.resolve(context) for value in self.key)
        key = (self.name or self, context.render_context[self], *shown)
        stamp = [value.resolve(context) for value in self.stamp]
        return cached_part(key, stamp, lambda: self.nodelist.render(context))


@register.tag
def part(parser: Parser, token: Token) -> PartNode:
    """`{% part KEY... by STAMP... %}...{% endpart %}` is rendered only when a stamp has changed.

    The keys name what the part shows, and the stamps must cover all that can change in it.
    Parts with the same content can share it, by having the same text in quotes as their first key.
    """
    keys, _, stamps = token.contents.removeprefix("part ").partition(" by ")
    nodelist = parser.parse(["endpart"])
    parser.delete_first_token()
    key, stamp = (list(map(parser.compile_filter, names.split())) for names in (keys, stamps))
    name = key[0].var if key and isinstance(key[0].var, str) else None
    return PartNode(nodelist, name, key, stamp)


@register.simple_tag
def briscola_says(what: str) -> str:
    return str(BRISCOLA_WORDS[what])


def one_line(content: SafeString) -> SafeString:
    """Rendered text, fit for an attribute. With `as`, a block can be used more than once."""
    return SafeString(" ".join(content.split()).replace('"', "&quot;"))


register.simple_block_tag(one_line)
