"""What one line or cell of a list says. A name is made only of what is certainly a name."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from tournaments.names.certainty import has_first_name, is_telling, name_among
from tournaments.names.first_names import FIRST_NAMES
from tournaments.names.matching import letters_of, words_of
from tournaments.names.vocabulary import DOUBTS, EVENTS, REMARKS
from tournaments.reading.pieces import Kind, Piece, joined, places_in, split

LONGEST_LINE = 600  # longer text is refused as a name, so it is not searched
OPENING = {Kind.DECORATION, Kind.SEPARATOR, Kind.PLACE, Kind.NUMBER, Kind.VENUE}
JOINING = {"/", "\t", "e", "ed", "and", "&", "+"}
MESSAGE_HEAD = re.compile(r"^\W?\d\d?/\d\d?/\d{2,4}, \d\d?:\d\d - [^:]{1,40}:")


@dataclass
class Person:
    name: str = ""
    text: str = ""  # the name with its leftover, for when that is part of it after all
    leftover: str = ""  # what was not recognised
    note: str = ""  # from brackets
    contact: str = ""
    paid: bool | None = None
    row: int = 0


@dataclass
class Line:
    people: list[Person] = field(default_factory=list)
    place: int | None = None
    team: str = ""
    paid: bool = False
    alone: bool = False
    is_notice: bool = False  # it reads like a title or a footer


@dataclass
class Run:
    """Words that follow one another, with whatever stands after them."""

    mark: str  # the separator before it
    words: list[Piece] = field(default_factory=list)
    after: list[Piece] = field(default_factory=list)


def read_line(text: str, team_size: int) -> Line:
    """
    >>> line = read_line("2. Gli Assi: Rossi e Ada Neri forse - pagato", team_size=2)
    >>> line.place, line.team, [(one.name, one.leftover) for one in line.people], line.paid
    (2, 'Gli Assi', [('Rossi', ''), ('Ada Neri', 'forse')], True)
    """
    if len(text) > LONGEST_LINE:
        return Line([Person(text, text)])
    line = Line()
    every = _with_notes(_with_colon(split(MESSAGE_HEAD.sub("", text)), team_size))
    pieces = _after_the_team(_after_the_place(every, line), line, team_size)
    before, *runs = _runs(pieces)
    runs = _seated(runs, team_size)
    line.alone = len(runs) < team_size and any(_stands_for_nobody(run) for run in [before, *runs])
    for run in runs:
        line.people.append(_person(run, before if run is runs[0] else None, line.alone))
    if not runs and not line.alone:
        useful = [piece for piece in pieces if piece.kind not in SAYING_NOTHING]
        line.people = [Person("", joined(useful), joined(useful))] if useful else []
    marks = [person.paid for person in line.people] or [None]
    opens_paid = any(piece.kind == Kind.PAID for piece in before.after)
    line.paid = False not in marks and (opens_paid or bool(marks[-1]))
    announces = any(p.kind in (Kind.DAY, Kind.TIME) or _is_among(p, EVENTS) for p in every)
    names = [person.name for person in line.people] or [""]
    has_names = " / " in text or " " in names[0] or any(map(has_first_name, names))
    line.is_notice = announces and not has_names and line.place is None
    return line


SAYING_NOTHING = {*OPENING, Kind.STRUCK, Kind.DAY, Kind.TIME, Kind.SCORE}


def _with_colon(pieces: list[Piece], size: int) -> list[Piece]:
    """After a team's name that has none: “Lupi” A B / C D, or Le Volpi (A B - C D)."""
    start = len(list(takewhile(lambda piece: piece.kind in OPENING, pieces)))
    label = list(takewhile(lambda piece: piece.kind in TEAM_NAME, pieces[start:]))
    if label and label[0].kind == Kind.QUOTED:
        label = [Piece(Kind.WORD, label[0].text[1:-1], "")]
    elif len(label) < 2 or label[0].text.lower() not in ("i", "gli", "le", "the"):
        return pieces
    rest = pieces[start + len(label) :]
    names = [len(_certain(run.words)) for run in _runs(rest)[1:]]
    if size == 1 or len(names) != size or min(names) < 2 or _team_ends_at(pieces):
        return pieces
    return [*pieces[:start], *label, Piece(Kind.SEPARATOR, ":", ""), *rest[rest[0].text == "(" :]]


def _with_notes(pieces: list[Piece]) -> list[Piece]:
    """The words in brackets become one quoted piece, unless they cast doubt on the entry."""
    result: list[Piece] = []
    opened = None
    for piece in pieces:
        if piece.text in "([" and opened is None:
            opened = len(result)
        elif piece.text in ")]" and opened is not None:
            (bracket, *inside), result = result[opened:], result[:opened]
            used = [one for one in inside if one.kind in (Kind.PAID, Kind.UNPAID, Kind.CONTACT)]
            rest = [one for one in inside if one not in used]
            doubts = any(one.kind == Kind.NOBODY or _is_among(one, DOUBTS) for one in rest)
            doubts |= any(one.kind == Kind.PAID for one in used)  # as in "(pagato metà)"
            result += used
            if any(one.kind not in (Kind.SEPARATOR, Kind.DECORATION) for one in rest):
                kind = Kind.UNKNOWN if doubts else Kind.QUOTED
                result.append(Piece(kind, f"({joined(rest)})", bracket.gap))
            opened = None
            continue
        result.append(piece)
    if opened is not None:
        result[opened:] = [Piece(Kind.UNKNOWN, joined(result[opened:]), " ")]
    return result


def _after_the_place(pieces: list[Piece], line: Line) -> list[Piece]:
    opening = list(takewhile(lambda piece: piece.kind in OPENING, pieces))
    rest = pieces[len(opening) :]
    # A bare number before a team's name is part of it, as in "4 Assi: Rossi / Bianchi".
    if opening and opening[-1].kind == Kind.NUMBER and _team_ends_at(rest):
        rest.insert(0, opening.pop())
    places = [places_in(one).start for one in opening if one.kind in (Kind.PLACE, Kind.NUMBER)]
    line.place = places[0] if places else None
    return rest


def _team_ends_at(pieces: list[Piece]) -> int:
    last = max((n for n, piece in enumerate(pieces) if piece.kind == Kind.WORD), default=0)
    return max((n for n, piece in enumerate(pieces[:last]) if piece.text == ":"), default=0)


def _after_the_team(pieces: list[Piece], line: Line, team_size: int) -> list[Piece]:
    """A label such as "Riserve:" or "Pagato:" is no team's name, and stays to be read."""
    label = pieces[: (colon := _team_ends_at(pieces))]
    words = {word for one in label if one.kind in TEAM_NAME for word in words_of(one.text)}
    if team_size == 1 or words <= EVENTS | REMARKS or any(one.kind in PRIVATE for one in label):
        return pieces
    line.team = joined(label)
    return pieces[colon + 1 :]


TEAM_NAME, PRIVATE = (Kind.WORD, Kind.QUOTED, Kind.NUMBER), (Kind.CONTACT, Kind.PAID, Kind.UNPAID)


def _runs(pieces: list[Piece]) -> list[Run]:
    """The first has no words, and holds what comes before any."""
    runs = [Run("")]
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        run = runs[-1]
        goes_on = run.words and all(one.kind == Kind.QUOTED for one in run.after)
        is_tight = piece.text == "-" and following and not (piece.gap or following.gap)
        if goes_on and (piece.kind == Kind.WORD or (is_tight and following.kind == Kind.WORD)):  # type: ignore[union-attr]
            run.words.append(piece)
        elif piece.kind == Kind.WORD:
            marks = [one.text.lower() for one in run.after if one.kind == Kind.SEPARATOR]
            runs.append(Run(marks[-1] if marks else "", [piece]))
        else:
            run.after.append(piece)
    return runs


def _seated(runs: list[Run], size: int) -> list[Run]:
    """One for each person. Any other run is left over, after the person before it."""
    if len(runs) == 1 < size:
        return _split_at_hyphens(runs[0], size)
    seated: list[Run] = []
    for run in runs:
        last = seated[-1] if seated else None
        if last and len(runs) > size and _is_first_name_of(run, last, runs):
            last.words, last.after = [*last.words, *last.after, *run.words], run.after
        elif last and not _is_another_person(run, seated, runs, size):
            last.after += [Piece(Kind.UNKNOWN, joined(run.words), " "), *run.after]
        else:
            seated.append(run)
    return seated


def _is_another_person(run: Run, seated: list[Run], runs: list[Run], size: int) -> bool:
    if not _certain(run.words):  # such as "Bar Roma", which may yet be somebody's nickname
        return len(runs) <= size or (len(seated) < size and run.mark == "/")
    return len(seated) < size or run.mark in JOINING


def _is_first_name_of(run: Run, last: Run, runs: list[Run]) -> bool:
    """As in "Rossi, Mario"."""
    if run.mark != "," or len(last.after) != 1 or "," in joined(last.words):
        return False
    stands_apart = len(runs) == 2 or any(one.mark == "/" for one in runs)
    is_short = stands_apart and _telling(last.words) == _telling(run.words) == 1
    is_surname = not has_first_name(joined(last.words[:1]))
    return is_short or (is_surname and all(_is_among(word, FIRST_NAMES) for word in run.words))


def _split_at_hyphens(run: Run, size: int) -> list[Run]:
    """ "Rossi-Bianchi" is a pair, and "Gian-Maria Neri" one person."""
    parts = [Run("-")]
    for piece in run.words:
        parts.append(Run("-")) if piece.text == "-" else parts[-1].words.append(piece)
    parts[-1].after = run.after
    return (
        parts if len(parts) == size and len({_telling(one.words) for one in parts}) == 1 else [run]
    )


def _person(run: Run, before: Run | None, alone: bool) -> Person:
    name, person = _certain(run.words), Person()
    beside = [*(before.after if before else ()), *run.words, *run.after]
    left = [piece for piece in run.words if not any(piece is own for own in name)]
    for index, piece in enumerate(beside):
        is_score = piece.kind == Kind.NUMBER and beside[index - 1].kind not in (
            Kind.WORD,
            Kind.QUOTED,
        )
        if piece.kind == Kind.CONTACT:
            found = re.sub(r"^[a-z-]+\b[.: ]+(?!\w*@)", "", piece.text, flags=re.IGNORECASE)
            person.contact = " · ".join(filter(None, [person.contact, found]))
        elif piece.kind in (Kind.PAID, Kind.UNPAID):
            person.paid = piece.kind == Kind.PAID and person.paid is not False
        elif piece.kind == Kind.QUOTED:
            person.note = piece.text[1:-1]
        elif not (piece.kind in SILENT or is_score or (alone and piece.kind == Kind.NOBODY)):
            left.append(piece)
            if person.paid:  # "pagato solo Ugo" and "pagato?" tick nothing
                person.paid = False
    kept = [piece for piece in beside if any(piece is one for one in (*name, *left))]
    person.name, person.text = joined(name), joined(kept)
    person.leftover = joined([piece for piece in kept if any(piece is one for one in left)])
    return person


SILENT = {Kind.DECORATION, Kind.STRUCK, Kind.SEPARATOR, Kind.SCORE, Kind.WORD}


def _stands_for_nobody(run: Run) -> bool:
    """Not the "?" of "Lia Mori?", which doubts that she is coming."""
    return any(
        piece.kind == Kind.NOBODY and not (index == 0 and run.words and "?" in piece.text)
        for index, piece in enumerate(run.after)
    )


def _certain(pieces: list[Piece]) -> list[Piece]:
    at = [index for index, piece in enumerate(pieces) if piece.kind == Kind.WORD]
    found = at[name_among([pieces[index].text for index in at])]
    return pieces[found[0] : found[-1] + 1] if found else []


def _telling(pieces: list[Piece]) -> int:
    return sum(piece.kind == Kind.WORD and is_telling(piece.text) for piece in pieces)


def _is_among(piece: Piece, words: frozenset[str]) -> bool:
    return piece.kind == Kind.WORD and letters_of(piece.text) in words
