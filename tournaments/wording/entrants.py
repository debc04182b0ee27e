from django.utils.translation import ngettext, npgettext

from tournaments.models import Tournament


def entrant_count(tournament: Tournament, count: int, people: int) -> str:
    """In Italian an "iscritto" is one person, so whole teams are counted as teams."""
    if tournament.variant == Tournament.Variant.PAIRS and people == 2 * count > 0:
        words = npgettext("pairs", "%(count)s entrant", "%(count)s entrants", count)
    elif tournament.variant == Tournament.Variant.TRIPLES and people == 3 * count > 0:
        words = npgettext("triples", "%(count)s entrant", "%(count)s entrants", count)
    else:
        words = ngettext("%(count)s entrant", "%(count)s entrants", count)
    return words % {"count": count}
