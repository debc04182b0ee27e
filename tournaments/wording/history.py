from django.utils.translation import gettext_lazy as _

# Placeholders are an audit entry's details, with ids replaced by today's names.
ACTIONS = {
    "tournament-created": _("Created the tournament"),
    "tournament-changed": _("Changed the settings: %(fields)s"),
    "round-scheduled": _("Changed the date of round %(number)s"),
    "match-scheduled": _("Changed the date of match %(number)s"),
    "club-changed": _("Changed the club's settings"),
    "player-added": _("Added the player %(player)s"),
    "player-changed": _("Changed the player %(player)s"),
    "player-deleted": _("Deleted a player"),
    "entrants-added": _("Entered %(entrants)s"),
    "entrant-renamed": _("Renamed %(entrants)s"),
    "entrant-removed": _("Removed the entry of %(players)s"),
    "players-replaced": _("Replaced %(before)s with %(after)s"),
    "paid": _("Marked as paid: %(entrants)s"),
    "unpaid": _("Marked as not paid: %(entrants)s"),
    "seeded-by-hand": _("Seeded the entrants by hand"),
    "seeded-by-lot": _("Seeded the entrants by lot (random seed %(random_seed)s)"),
    "teams-drawn": _("Drew teams by lot (random seed %(random_seed)s): %(entrants)s"),
    "withdrawn": _("Withdrew %(entrants)s"),
    "swapped": _("Swapped in the draw: %(entrants)s"),
    "draw": _("Made the draw of stage %(stage)s"),
    "close": _("Closed the tournament"),
    "result-entered": _("Entered the result of %(match)s"),
    "result-walkover": _("Walkover after a withdrawal in %(match)s"),
    "result-voided": _("Result voided by an earlier correction: %(match)s"),
}
