from tournaments.models.accounts import ApiToken, OneTimeLink, User
from tournaments.models.clubs import Club, Membership, MergedPlayer, Player
from tournaments.models.entrants import Entrant, EntrantPlayer
from tournaments.models.history import AuditEntry, Revision
from tournaments.models.matches import Match, Round, Slot
from tournaments.models.registrations import PhoneVisit, Registration
from tournaments.models.reports import Receipt, Report
from tournaments.models.stages import Draw, Seed, Stage, Standings
from tournaments.models.tournaments import Tournament

__all__ = [
    "ApiToken",
    "AuditEntry",
    "Club",
    "Draw",
    "Entrant",
    "EntrantPlayer",
    "Match",
    "Membership",
    "MergedPlayer",
    "OneTimeLink",
    "PhoneVisit",
    "Player",
    "Receipt",
    "Registration",
    "Report",
    "Revision",
    "Round",
    "Seed",
    "Slot",
    "Stage",
    "Standings",
    "Tournament",
    "User",
]
