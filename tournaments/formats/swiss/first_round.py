"""Round one, in which seeds and clubs are all that is known."""

from tournaments.formats.swiss.contenders import Field, Pair


def pair_opening(field: Field) -> list[Pair]:
    """The top half meets the bottom half, and the last seed has any bye.

    Clubmates change opponents with the nearest table that has nobody of their club. If there is
    none, the club has more than half the field and no round could do better.
    """
    clubs = [contender.club for contender in field.contenders]
    half = len(clubs) // 2
    opponents = list(range(half, 2 * half))
    at_every_table = set()
    for table, club in enumerate(clubs[:half]):
        if not club or club != clubs[opponents[table]] or club in at_every_table:
            continue
        nearby = (table + side * distance for distance in range(1, half) for side in (1, -1))
        for other in nearby:
            if 0 <= other < half and club not in (clubs[other], clubs[opponents[other]]):
                opponents[table], opponents[other] = opponents[other], opponents[table]
                break
        else:
            at_every_table.add(club)
    bye = [(2 * half, field.phantom)] if len(clubs) % 2 else []
    return [*enumerate(opponents), *bye]
