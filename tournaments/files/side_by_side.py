"""Lists that stand beside one another, so that a row holds several entrants."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tournaments.files.columns import Cells, guess_columns, names_an_entrant
from tournaments.files.headings import PEOPLE, meaning, plain, without_seat


def list_spans(titles: Sequence[str], cells: Cells, size: int) -> list[slice]:
    """The columns of each list. Lists are told apart only if each reads as the first does."""
    for starts in _possible_starts(titles, cells):
        spans = [slice(*ends) for ends in pairwise([*starts, len(cells)])]
        if len(spans) > 1 and _read_alike(spans, titles, cells, size):
            return spans
    return [slice(0, len(cells))]


def _possible_starts(titles: Sequence[str], cells: Cells) -> Iterator[list[int]]:
    used = [index for index, own in enumerate(cells) if own or titles[index]]
    # "Coppia A" and "Coppia B" head two lists; "Giocatore 1" and "Giocatore 2" head one.
    stems = [plain(title) if meaning(title) in PEOPLE else without_seat(title) for title in titles]
    if first := next(filter(None, stems), ""):
        lead = stems.index(first) - used[0]
        yield [index - lead for index, stem in enumerate(stems) if stem == first]
    else:
        yield [index for index in used if index - 1 not in used]
        slashed = [index for index in used if all("/" in cell for cell in cells[index])]
        yield [used[0], *(index + 1 for index in slashed[:-1])]


def _read_alike(spans: Sequence[slice], titles: Sequence[str], cells: Cells, size: int) -> bool:
    columns, certain = guess_columns(titles[spans[0]], cells[spans[0]], size)
    people = [index for index, kind in enumerate(columns) if kind in PEOPLE]
    for span in spans[1:]:
        own, sure = guess_columns(titles[span], cells[span], size)
        filled = any(cells[span])
        if filled and not (sure and all(a == b for a, b in zip(columns, own, strict=False))):
            return False
        if filled and not (people and len(own) > people[-1]):
            return False
    whole = (
        names_an_entrant(guess_columns(titles[span], cells[span], size)[0], cells[span], size)
        for span in spans
        if any(cells[span])
    )
    return certain and all(whole)
