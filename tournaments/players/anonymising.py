"""Forgetting who a player was. Revisions and the audit log hold only ids, so they need nothing."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Self

from django.db import transaction
from django.db.models import Model, Q, QuerySet

from tournaments.models import (
    Adjustment,
    Award,
    CalendarMatch,
    Club,
    Entrant,
    ListAnswer,
    Match,
    Player,
    Registration,
    Retraction,
    Tournament,
    User,
)
from tournaments.models.clubs import NAME_LENGTH
from tournaments.models.tournaments import LONGEST_PRIZE
from tournaments.names.first_names import FIRST_NAMES
from tournaments.names.matching import fold, same_name, words_of
from tournaments.names.short import WORD, telling_words
from tournaments.names.veil import INTRODUCTIONS, has_any, with_words_replaced
from tournaments.players.selectors import entrants_of, record_ids
from tournaments.web.writing import audit, retract, touch, touch_club

ALIAS = "Anon."


@dataclass
class Traces:
    """The texts that could identify a person, and the alias that replaces them."""

    names: set[str]  # as the club has it or had it, and as they typed it when signing up
    contact: str
    alias: str
    words: Set[str] = frozenset()  # folded, and replaced even where they stand alone

    def apart_from(self, others: Iterable[Player]) -> Self:
        """For a text in which a surname is enough to mean them, unless one of these has it too."""
        own = telling_words(" , ".join(self.names)) - FIRST_NAMES
        return replace(self, words=own - telling_words(" , ".join(one.name for one in others)))

    def hinted_at(self, text: str) -> bool:
        own = telling_words(" , ".join(self.names))
        return has_any(text, own) or fold(text) in map(fold, self.names)

    def removed_from(self, text: str) -> str:
        """A name must have several words, since "Bar Mario" may be another Mario's."""
        for name in self.names:
            size = len(WORD.findall(name))
            for length in range(size + 1, max(size - 2, 1), -1) if size > 1 else ():
                text = self._replaced(text, name, length)
        return with_words_replaced(text, self.words, self.alias)

    def _replaced(self, text: str, name: str, length: int) -> str:
        """Wherever so many words spell it. "De Santis" and "Desantis" differ in length."""
        words = list(WORD.finditer(text))
        spans = [(a.start(), b.end()) for a, b in zip(words, words[length - 1 :], strict=False)]
        limit = len(text)
        for start, end in reversed(spans):
            if end <= limit and same_name(text[start:end], name):
                text, limit = text[:start] + self.alias + text[end:], start
        return text


@transaction.atomic
def anonymise_player(player: Player, *, actor: User | None) -> None:
    """It cannot be undone. No result changes."""
    club = player.club
    touch(club.tournaments.all())  # any of them may mention the name
    touch_club(club.pk)
    player.refresh_from_db()
    if player.anonymous:
        return
    traces = Traces({player.name, *player.former_names}, player.contact, _free_alias(player))
    sign_ups = Registration.objects.filter(tournament__club=club)
    for sign_up in sign_ups:
        _clear_sign_up(sign_up, player, traces)
    _clear_tournaments(club.tournaments.all(), player, traces)
    _scrub([Club.objects.get(pk=club.pk), *club.seasons.all()], traces, "name")
    _scrub(sign_ups.all(), traces, "team_name", "contact")
    _scrub(club.players.exclude(note="", contact=""), traces, "note", "contact")

    ListAnswer.objects.filter(answer=player.pk).delete()
    player.name, player.folded_name = traces.alias, fold(traces.alias)
    player.short_name, player.former_names, player.surname_first = traces.alias, [], False
    player.note, player.contact, player.anonymous = "", "", True
    player.save()
    for pk in record_ids(player):
        retract(Retraction.Kind.ANONYMOUS, pk)
    audit(club, actor, "player-anonymised", player=player.pk)


def keep_anonymous(imported: Tournament, names: Mapping[str, str]) -> None:
    """A file may be older than an anonymising. `names` are the file's, by the club's ids."""
    for player in Player.objects.filter(pk__in=names, anonymous=True):
        if not names[player.pk].startswith(ALIAS):
            as_before = Player(pk=player.pk, club=imported.club, folded_name=fold(names[player.pk]))
            traces = Traces({names[player.pk]}, "", player.name)
            _clear_tournaments(Tournament.objects.filter(pk=imported.pk), as_before, traces)
        # The team may have been called after a name that is older still.
        theirs = entrants_of(player)
        unnamed = theirs.exclude(tournament=imported).filter(name="")
        lots = {lot for ids in unnamed.values_list("pk", "original_id") for lot in ids}
        theirs.filter(tournament=imported, original_id__in=lots).update(name="")
        theirs.filter(tournament=imported).update(phone="")
    # Their record may have been deleted since, so that the import has made it again.
    keys = {f"{Retraction.Kind.ANONYMOUS}:{pk}": pk for pk in names}
    forgotten = [keys[key] for key in Retraction.objects.in_bulk(keys)]
    for player in Player.objects.filter(pk__in=forgotten, anonymous=False):
        anonymise_player(player, actor=None)
    imported.refresh_from_db()


def _clear_tournaments(tournaments: QuerySet[Tournament], player: Player, traces: Traces) -> None:
    for team in entrants_of(player).filter(tournament__in=tournaments):
        _clear_team(team, player, traces)
        _clear_around(team, player, traces)
    namesakes = player.club.players.filter(folded_name=player.folded_name).exclude(pk=player.pk)
    teams = Entrant.objects.filter(tournament__in=tournaments).exclude(
        members__player__in=namesakes
    )
    _scrub(teams.exclude(name="", affiliation=""), traces, "name", "affiliation")
    _scrub(teams.exclude(phone=""), traces, "phone")
    if traces.contact:
        teams.filter(phone=traces.contact).update(phone="")
    _scrub(Adjustment.objects.filter(stage__tournament__in=tournaments), traces, "reason")
    _scrub(Award.objects.filter(entrant__tournament__in=tournaments), traces, "prize")
    for model in (Match, CalendarMatch):
        placed = model.objects.filter(stage__tournament__in=tournaments).exclude(venue="")
        _scrub(placed, traces, "venue")
    _scrub(tournaments.all(), traces, "name", "venue", "prizes", "other_rules", "announcement")
    _scrub(tournaments.all(), traces, "description", "contact")
    for tournament in tournaments.exclude(place_prizes=[]):
        prizes = [traces.removed_from(one)[:LONGEST_PRIZE] for one in tournament.place_prizes]
        tournaments.filter(pk=tournament.pk).update(place_prizes=prizes)


def _clear_around(team: Entrant, player: Player, traces: Traces) -> None:
    """The texts of a tournament in which they played, and of their own matches."""
    tournament = Tournament.objects.filter(pk=team.tournament_id)
    texts: list[tuple[Iterable[Model], str]] = [
        (Adjustment.objects.filter(stage__tournament=team.tournament_id), "reason"),
        (tournament.exclude(announcement=""), "announcement"),
        (Match.objects.filter(slots__entrant=team).exclude(venue=""), "venue"),
        (CalendarMatch.objects.filter(Q(home=team) | Q(away=team)), "venue"),
    ]
    if any(rows for rows, _field in texts):
        others = Player.objects.filter(entries__tournament=team.tournament_id).exclude(pk=player.pk)
        by_surname = traces.apart_from(others)
        for rows, field in texts:
            _scrub(rows, by_surname, field)
    _scrub(team.adjustments.all(), traces.apart_from([]), "reason")


def _free_alias(player: Player) -> str:
    """The alias is stored untranslated, so it must read well in every language."""
    similar = player.club.players.filter(short_name__istartswith="Anon")
    taken = set(chain(*similar.values_list("name", "short_name")))
    return next(alias for number in count(1) if (alias := f"{ALIAS} {number}") not in taken)


def _clear_team(team: Entrant, player: Player, traces: Traces) -> None:
    if team.name and traces.hinted_at(team.name):
        team.name = ""
    if team.affiliation and traces.hinted_at(team.affiliation):
        sharing = team.tournament.entrants.filter(affiliation=team.affiliation).exclude(pk=team.pk)
        if not sharing.exists():
            team.affiliation = traces.alias
        elif INTRODUCTIONS.intersection(words_of(team.affiliation)):  # a family, and not a place
            others = Player.objects.filter(entries__entrant__in=sharing).exclude(pk=player.pk)
            team.affiliation = traces.apart_from(others).removed_from(team.affiliation)[
                :NAME_LENGTH
            ]
            sharing.update(affiliation=team.affiliation)
    team.phone = ""  # nothing says whose it is
    team.save(update_fields=["name", "affiliation", "phone"])


def _clear_sign_up(sign_up: Registration, player: Player, traces: Traces) -> None:
    names, ids = sign_up.names, sign_up.player_ids
    theirs = [name for name in names if any(same_name(name, own) for own in traces.names)]
    if player.pk in ids:
        # They may have been renamed or merged since.
        theirs = theirs or names[ids.index(player.pk) :][:1]
    elif Player.objects.filter(pk__in=ids if theirs else [], folded_name=player.folded_name):
        theirs = []  # the sign-up is a namesake's
    if theirs or (traces.contact and sign_up.contact == traces.contact):
        traces.names.update(theirs)
        sign_up.names = [traces.alias if name in theirs else name for name in names]
        # Approval copied the contact to the first player named, who may be a partner.
        Player.objects.filter(pk__in=ids, contact=sign_up.contact).update(contact="")
        sign_up.contact = ""
        if traces.hinted_at(sign_up.team_name):
            sign_up.team_name = ""
        sign_up.save()


def _scrub(rows: Iterable[Model], traces: Traces, *fields: str) -> None:
    for row in rows:
        for field in fields:
            text = getattr(row, field)
            if (cleaned := traces.removed_from(text)) != text:
                longest = getattr(row._meta.get_field(field), "max_length", None)
                setattr(row, field, cleaned[:longest])
                row.save(update_fields=[field])
