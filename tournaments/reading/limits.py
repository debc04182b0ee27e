"""How much of a file is read, and the refusal of one that cannot be."""

from django.utils.translation import gettext as _

from tournaments.web.refusals import Refusal

MEGABYTE = 1024 * 1024
LARGEST_FILE = 5 * MEGABYTE
LARGEST_UNPACKED = 20 * MEGABYTE
# A preview sends the text back in a form, of which Django takes 2.5 MB.
LARGEST_TEXT = 2 * MEGABYTE
LONGEST_LIST = 5000
LAST_ROW = 20_000
LAST_COLUMN = 100


def larger_than(size: int) -> Refusal:
    message = _("This is larger than %(size)d MB. Keep only the list of names.")
    return Refusal.because("too-large", message % {"size": size // MEGABYTE})


def beyond_the_grid() -> Refusal:
    message = _("There is something beyond row %(rows)d or column %(columns)d. Keep only the list.")
    return Refusal.because("too-large", message % {"rows": LAST_ROW, "columns": LAST_COLUMN})


def too_large_unpacked() -> Refusal:
    message = _("Unpacked, this file holds more than %(size)d MB. Copy the list into a new one.")
    return Refusal.because("too-large", message % {"size": LARGEST_UNPACKED // MEGABYTE})


def damaged_workbook() -> Refusal:
    message = _("This file is damaged, has a password, or is not a spreadsheet. Save it again.")
    return Refusal.because("unreadable-file", message)
