"""Phrases about one game. In chiamata, Italians call it a "mano" and not a "partita"."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.formats.sheets import SHEETS

OF_A_GAME = {
    "game": _("Game"),
    "save": _("Save the game"),
    "send": _("Send the game"),
    "add": _("Add the game"),
    "undo": _("Undo the last game"),
    "take_back": _("Take back the last game"),
    "send_as_next": _("Send it as the next game"),
    "one_by_one": _("Game by game"),
    "total_after": _("Total after game"),
    "how_to_remove": _("To take a game off the sheet, empty its boxes."),
}
OF_A_DEAL = {
    "game": pgettext_lazy("chiamata", "Game"),
    "save": pgettext_lazy("chiamata", "Save the game"),
    "send": pgettext_lazy("chiamata", "Send the game"),
    "add": pgettext_lazy("chiamata", "Add the game"),
    "undo": pgettext_lazy("chiamata", "Undo the last game"),
    "take_back": pgettext_lazy("chiamata", "Take back the last game"),
    "send_as_next": pgettext_lazy("chiamata", "Send it as the next game"),
    "one_by_one": pgettext_lazy("chiamata", "Game by game"),
    "total_after": pgettext_lazy("chiamata", "Total after game"),
    "how_to_remove": pgettext_lazy("chiamata", "To take a game off the sheet, empty its boxes."),
}


def game_phrase(variant: str, name: str) -> str:
    return str((OF_A_DEAL if SHEETS[variant].has_contracts else OF_A_GAME)[name])
