"""Which of a club's players the people in a file are."""

from collections import Counter, defaultdict

from tournaments.models import Club, MergedPlayer, Player
from tournaments.models.ids import new_id
from tournaments.selectors.club.players import fold
from tournaments.selectors.transfer.archives import Json
from tournaments.services.club.players import clean_name


def find_players(club: Club, records: list[Json]) -> dict[str, str]:
    """For each id in the file, a player of the club, who is made if need be.

    One is known by id, or else by a name that only one person has, both here and in the file.
    """
    ids = [record["id"] for record in records]
    names = {record["id"]: clean_name(record["name"]) for record in records}
    owners = [
        *Player.objects.filter(pk__in=ids).values_list("pk", "pk", "club"),
        *MergedPlayer.objects.filter(pk__in=ids).values_list("pk", "player", "player__club"),
    ]
    taken = {pk for pk, _, _ in owners}
    found = {pk: player for pk, player, club_id in owners if club_id == club.pk}
    claimed = set(found.values())
    namesakes = defaultdict(list)
    for pk, folded in club.players.filter(anonymous=False).values_list("pk", "folded_name"):
        namesakes[folded].append(pk)
    in_file = Counter(map(fold, names.values()))
    made = []
    for record in records:
        pk, anonymous = record["id"], record.get("anonymous", False)
        if pk in found:
            continue
        folded = fold(names[pk])
        known = [] if anonymous else namesakes[folded]
        if len(known) == in_file[folded] == 1 and known[0] not in claimed:
            found[pk] = known[0]
            continue
        # Keeping the id lets the club's next file find them, even among namesakes.
        found[pk] = new_id() if pk in taken else pk
        made.append(
            Player(id=found[pk], club=club, name=names[pk], folded_name=folded, anonymous=anonymous)
        )
    Player.objects.bulk_create(made)
    return found
