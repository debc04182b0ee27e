"""Django's Italian gives days and months a capital, which Italian does not.

Naming them here puts them in this app's catalogue, which takes the place of Django's.
"""

from django.utils.translation import gettext_noop as _

DAYS = (
    *(_("Monday"), _("Tuesday"), _("Wednesday"), _("Thursday")),
    *(_("Friday"), _("Saturday"), _("Sunday")),
)
MONTHS = (
    *(_("January"), _("February"), _("March"), _("April"), _("May"), _("June"), _("July")),
    *(_("August"), _("September"), _("October"), _("November"), _("December")),
)
