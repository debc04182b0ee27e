from django.utils.translation import gettext_lazy as _

from tournaments.models import Membership

Role = Membership.Role

DUTIES = {
    Role.SCORER: _("Enters and corrects results, and nothing else."),
    Role.ORGANISER: _("Runs tournaments, players and seasons."),
    Role.OWNER: _("Also manages the club's people and settings."),
}
# What is said to a member who lacks a permission, by the lowest role that has it.
NEEDED = {
    Role.ORGANISER: _("Your role in this club is for results only. Ask an organiser to do this."),
    Role.OWNER: _("Only an owner of the club can do this."),
}
