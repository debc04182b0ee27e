"""Rounds, days and times as a calendar writes them, in Italian or English. The day comes first."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, time

from django.forms import ValidationError
from django.utils.formats import date_format
from django.utils.translation import gettext as _

# Each word is a pattern, and stands for its position in the list.
MONTHS = (
    *("gen(?:naio)?|jan(?:uary)?", "feb(?:braio|ruary)?", "mar(?:zo|ch)?", "apr(?:ile?)?"),
    *("mag(?:gio)?|may", "giu(?:gno)?|june?", "lug(?:lio)?|july?", "ago(?:sto)?|aug(?:ust)?"),
    *("set(?:tembre|t)?|sep(?:tember|t)?", "ott(?:obre)?|oct(?:ober)?", "nov(?:embre|ember)?"),
    "dic(?:embre)?|dec(?:ember)?",
)
WEEKDAYS = (
    *("lun(?:ed[iì]['’]?)?|mon(?:day)?", "mar(?:ted[iì]['’]?)?|tue(?:sday)?"),
    *("mer(?:coled[iì]['’]?)?|wed(?:nesday)?", "gio(?:ved[iì]['’]?)?|thu(?:rsday)?"),
    *("ven(?:erd[iì]['’]?)?|fri(?:day)?", "sab(?:ato)?|sat(?:urday)?", "dom(?:enica)?|sun(?:day)?"),
)
ORDINALS = (
    *("prim[ao]|first|i", "second[ao]?|ii", "terz[ao]|third|iii", "quart[ao]|fourth|iv"),
    *("quint[ao]|fifth|v", "sest[ao]|sixth|vi", "settim[ao]|seventh|vii"),
    *("ottav[ao]|eighth|viii", "non[ao]|ninth|ix", "decim[ao]|tenth|x"),
)
ROUND_WORD = "giornata|turno|serata|round|matchday"

_WEEKDAY = rf"(?:(?P<weekday>{'|'.join(WEEKDAYS)})\.?,? )?"
ROUND = re.compile(
    rf"\b(?:(?P<before>[0-9]{{1,4}}[aoªº°^.]?|{'|'.join(ORDINALS)}) (?:{ROUND_WORD})\b"
    rf"|(?:{ROUND_WORD}) ?(?:n[.°] ?)?(?P<after>[0-9]{{1,4}})\b(?![/.:][0-9]))"
    r"(?: (?:di |del )?(?:andata|ritorno))?(?: del\b)?",
    re.IGNORECASE,
)
DAY_IN_FIGURES = re.compile(
    rf"\b{_WEEKDAY}(?:(?P<iso>[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})T?"
    r"|(?P<day>[0-9]{1,2})(?:/|[.-](?=[0-9]{1,2}[.-][0-9]))(?P<month>[0-9]{1,2})"
    r"(?:[/.-](?P<year>[0-9]{4}|[0-9]{2}))?\b)",
    re.IGNORECASE,
)
DAY_IN_WORDS = re.compile(
    rf"\b{_WEEKDAY}(?P<day>[0-9]{{1,2}})(?:[°º]|st|nd|rd|th)?[ -](?P<month>{'|'.join(MONTHS)})\b\.?"
    r"(?:(?: (?=[0-9]{4})|-)(?P<year>[0-9]{4}|[0-9]{2})\b)?",
    re.IGNORECASE,
)
TIME = re.compile(
    r"(?:\b(?P<word>(?:alle )?ore|alle|at|h)\.? ?|(?<![0-9.:/]))(?P<hour>[0-9]{1,2})"
    r"(?:(?(word)[.:,]|[.:])(?P<minute>[0-9]{2})(?:[.:]00)?|(?(word)|(?= ?[ap]m\b)))"
    r"(?: ?(?P<half>[ap])m)?\b",
    re.IGNORECASE,
)


def round_number(found: re.Match[str]) -> int:
    typed = found["before"] or found["after"]
    return int(re.sub(r"\D", "", typed)) if typed[0].isdigit() else _position(typed, ORDINALS)


def day(found: re.Match[str], near: date) -> date:
    """Without a year, it is the one closest to `near`."""
    typed, days = found.groupdict(), []
    if typed.get("iso"):
        typed["year"], typed["month"], typed["day"] = typed["iso"].split("-")
    month = int(typed["month"]) if typed["month"].isdigit() else _position(typed["month"], MONTHS)
    years = [near.year - 1, near.year, near.year + 1]
    if year := typed["year"]:
        years = [int(year) + (2000 if len(year) == 2 else 0)]
    for year in years:
        with suppress(ValueError):
            days.append(date(year, month, int(typed["day"])))
    if not days:
        message = _("“%(text)s” is not a date. Write the day first, as in 25/3/2030.")
        raise ValidationError(message % {"text": found[0]})
    nearest = min(days, key=lambda one: abs(one - near))
    if typed["weekday"] and _position(typed["weekday"], WEEKDAYS) != nearest.isoweekday():
        message = _("“%(text)s” would be %(date)s. Check the day and the year.")
        raise ValidationError(message % {"text": found[0], "date": date_format(nearest, "l j F Y")})
    return nearest


def time_of_day(found: re.Match[str]) -> time:
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if hour > (12 if found["half"] else 23) or minute > 59:
        message = _("“%(text)s” is not a time. Write a time as 21:00, and a date as 25/3.")
        raise ValidationError(message % {"text": found[0]})
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "p" else 0)
    return time(hour, minute)


def _position(word: str, patterns: Sequence[str]) -> int:
    return next(n for n, one in enumerate(patterns, 1) if re.fullmatch(one, word, re.IGNORECASE))
