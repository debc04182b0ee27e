from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def unbroken(name: str) -> SafeString:
    """Let a team's name wrap between its players, rather than in the middle of one."""
    *others, last = name.split(" / ")
    people = [f"{person} /" for person in others] + [last]
    return format_html_join(" ", '<span class="person">{}</span>', ([person] for person in people))
