from django import template

register = template.Library()


@register.filter
def signed(score: int) -> str:
    """A chiamata score, as it is written at the table: +2, 0, -1."""
    return f"{score:+d}".replace("-", "\N{MINUS SIGN}") if score else "0"
