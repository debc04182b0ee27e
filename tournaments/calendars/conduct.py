"""A stage that plays the organiser's calendar in place of a draw."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournaments.calendars.selectors import calendar_blockers, calendar_of
from tournaments.calendars.services import store_calendar, store_order_and_dates
from tournaments.formats import calendar
from tournaments.play.conduct import Conduct, conducts
from tournaments.web.refusals import Reason


@conducts(calendar.FORMAT)
class ByCalendar(Conduct):
    by_lot = False
    opening_action = "calendar-started"
    step_button = "calendars/parts/step_button.html"
    print_button = "calendars/parts/print_button.html"

    def opening_label(self) -> str:
        return _("Start the calendar")

    def round_name(self) -> str:
        return _("Matchday %(number)d")

    def opening_blockers(self, field: Collection[str | None]) -> list[Reason]:
        return calendar_blockers(self.stage, field)

    def fixed_matches(self, field: Sequence[str | None]) -> list[tuple[int, int, int]]:
        place = {entrant: number for number, entrant in enumerate(field, 1)}
        matches = calendar_of(self.stage)
        return [(one.round, place[one.sides[0]], place[one.sides[1]]) for one in matches]

    @contextmanager
    def storing_the_draw(self) -> Iterator[None]:
        """Its matches take over its dates and venues."""
        matches = calendar_of(self.stage)
        yield
        store_order_and_dates(self.stage, matches)
        self.stage.calendar.all().delete()

    def before_taking_back(self) -> None:
        store_calendar(self.stage, calendar_of(self.stage))
