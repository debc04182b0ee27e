from tournaments.models.accounts import ApiToken, LastSubmission, OneTimeLink, User
from tournaments.models.backups import LastBackup, Retraction
from tournaments.models.clubs import Club, Invitation, Membership, MergedPlayer, Player
from tournaments.models.entrants import (
    Award,
    Entrant,
    EntrantPlayer,
    ListAnswer,
    MergedEntrant,
    PhoneVisit,
    Registration,
)
from tournaments.models.history import AuditEntry, Revision
from tournaments.models.matches import CalendarMatch, Match, Round, Slot
from tournaments.models.publications import Publication, PublishedFile, PublishedSite
from tournaments.models.ratings import Rating, RatingRun
from tournaments.models.reports import Receipt, Report
from tournaments.models.seasons import Evening, Feeder, Joker, Season
from tournaments.models.stages import Adjustment, Draw, Seed, Stage, Standings
from tournaments.models.tournaments import Tournament
