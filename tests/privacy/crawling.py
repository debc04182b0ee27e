"""Opening every route of the site, and reading every text in the database."""

from django.apps import apps

from tests.routes import all_routes

API_KINDS = {
    "clubs": "club",
    "tournaments": "t",
    "entrants": "entrant",
    "players": "player",
    "matches": "m",
    "rounds": "r",
    "draws": "d",
    "registrations": "desk/sign-up",
}


def addresses(showcase, **other_values):
    values = showcase.values | other_values
    values |= {kind: values[same] for kind, same in API_KINDS.items()}
    for route in all_routes():
        try:
            yield showcase.address(route, **values)
        except KeyError:  # a kind of thing that the showcase does not hold
            continue


def stored_text():
    rows = (row for model in apps.get_models() for row in model._base_manager.values())
    return "\n".join(map(str, rows)).casefold()
