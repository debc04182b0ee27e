"""A piece of news as a picture to be read on a phone."""

from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

from PIL import Image

from tournaments.sharing.news import (
    BracketPart,
    Contestant,
    Meeting,
    News,
    Placing,
    score_between,
)
from tournaments.sharing.strips import (
    BAIZE,
    CARD,
    GILT,
    GREEN,
    INK,
    INSIDE,
    MARGIN,
    MUTED,
    ON_BAIZE,
    REGULAR,
    RULE,
    SERIF,
    STRONG,
    WIDTH,
    WINE,
    Strip,
    as_pdf,
    as_png,
    fitted,
    paragraph,
    piled,
)

LOGO = 120
MEDALS = {1: "#e6c46e", 2: "#d3d3cd", 3: "#dfae83"}
PADDING = 14
SCORE_WIDTH = 130
EDGE, GAP, HEADING = 20, 24, 76
SIDE = 84  # room for a name on two lines
CAPTION = 40
ROW = CAPTION + 2 * SIDE + 8
WINNER = "#dfeadb"


@lru_cache(16)  # a link's preview is asked for by everyone who is sent the link
def draw_png(page: News) -> bytes:
    return as_png(_drawn(page))


@lru_cache(2)
def draw_pdf(pages: tuple[News, ...]) -> bytes:
    return as_pdf(map(_drawn, pages), f"{pages[0].title}: {pages[0].heading}")


def _drawn(news: News) -> Image.Image:
    remarks = (fitted(remark, REGULAR, 36, INSIDE, 3) for remark in news.remarks)
    body = map(_bracket, news.bracket) if news.bracket else _sections(news)
    ending = [*(paragraph(text, MUTED, 20, 0) for text in remarks), Strip(32), Strip(16, BAIZE)]
    return piled([*_head(news), *body, *ending])


def _head(news: News) -> Iterator[Strip]:
    room = INSIDE - LOGO - 32
    club, title = fitted(news.club, STRONG, 36, room), fitted(news.title, SERIF, 64, room, 3)
    strip = Strip(max(club.height + title.height, LOGO) + 2 * MARGIN, BAIZE)
    strip.write(club, MARGIN, strip.middle - title.height / 2, GILT)
    strip.write(title, MARGIN, strip.middle + club.height / 2, ON_BAIZE)
    with files("tournaments").joinpath("static/tournaments/img/icon.png").open("rb") as file:
        logo = Image.open(file).convert("RGBA").resize((LOGO, LOGO))
    strip.image.paste(logo, (WIDTH - MARGIN - LOGO, (strip.height - LOGO) // 2), logo)
    yield strip
    yield Strip(8, GILT)
    folio = fitted(news.folio, STRONG, 44)
    heading = paragraph(fitted(news.heading, SERIF, 52, INSIDE - folio.width - GAP), WINE, 28, 20)
    heading.write(folio, WIDTH - MARGIN, heading.middle + 4, MUTED, "r")
    yield heading


def _sections(news: News) -> Iterator[Strip]:
    for heading, own in news.sections:
        if heading:
            yield paragraph(fitted(heading, STRONG, 38), MUTED, 20, 10)
        for line in own:
            yield _meeting(line) if isinstance(line, Meeting) else _placing(line, news.is_podium)


def _placing(line: Placing, on_podium: bool) -> Strip:
    size = 44 if not on_podium else 72 if line.rank == 1 else 52
    disc = round(size * 1.4)
    left = MARGIN + disc + 24
    score = fitted(line.score, SERIF, size, INSIDE, 1)
    room = WIDTH - MARGIN - left - (score.width and score.width + 24)
    name = fitted(line.name, STRONG, size, room, 3)
    note = fitted(line.note, REGULAR, 36, room, 3)
    strip = _card(max(name.height + note.height, disc) + size // 5)
    if line.rank:
        centre = MARGIN + disc / 2, strip.middle
        if line.medal:
            strip.draw.circle(centre, disc / 2, MEDALS[line.rank])
        rank = fitted(str(line.rank), SERIF, size - 6, disc + 20, 1)
        strip.write(rank, *centre, INK if line.medal else MUTED, "m")
    strip.write(name, left, strip.middle - note.height / 2, INK)
    strip.write(note, left, strip.middle + name.height / 2, GREEN)
    strip.write(score, WIDTH - MARGIN, strip.middle, INK, "r")
    return strip


def _meeting(line: Meeting) -> Strip:
    note = fitted(line.note, REGULAR, 32)
    if len(line.sides) != 2:
        return _table(line)
    score = fitted(score_between(*line.sides), SERIF, 40, INSIDE / 2, 1)
    room = (INSIDE - max(SCORE_WIDTH, score.width + 2 * GAP)) / 2
    first, second = (fitted(s.name, STRONG if s.won else REGULAR, 40, room, 3) for s in line.sides)
    height = max(first.height, second.height)
    strip = _card(note.height + height + PADDING)
    middle = strip.middle + note.height / 2
    strip.write(note, WIDTH / 2, strip.middle - height / 2, MUTED, "m")
    strip.write(first, MARGIN + room, middle, INK, "r")
    strip.write(score, WIDTH / 2, middle, GREEN, "m")
    strip.write(second, WIDTH - MARGIN - room, middle, INK)
    return strip


def _table(line: Meeting) -> Strip:
    """A row for each side, with its score."""
    note, room = fitted(line.note, REGULAR, 32), INSIDE - SCORE_WIDTH
    names = [fitted(side.name, STRONG if side.won else REGULAR, 40, room) for side in line.sides]
    strip = _card(note.height + sum(name.height + 6 for name in names) + PADDING)
    strip.write(note, MARGIN, PADDING + note.height / 2, MUTED)
    top = PADDING + note.height
    for side, name in zip(line.sides, names, strict=True):
        middle, score = top + name.height / 2 + 3, fitted(side.score, SERIF, 40, INSIDE, 1)
        strip.write(name, MARGIN, middle, INK)
        if side.score:
            dots = [MARGIN + name.width + GAP, middle, WIDTH - MARGIN - score.width - GAP, middle]
            strip.draw.line(dots, RULE, 2)
            strip.write(score, WIDTH - MARGIN, middle, GREEN, "r")
        top += name.height + 6
    return strip


def _card(height: int) -> Strip:
    strip = Strip(height + PADDING, CARD)
    strip.draw.line([0, strip.height - 1, WIDTH, strip.height - 1], RULE, 3)
    return strip


class _Drawing:
    """A part of a bracket, as boxes joined by lines."""

    def __init__(self, part: BracketPart) -> None:
        self.strip = Strip(HEADING + ROW * sum(meeting.rows for meeting in part.last_round))
        self.column = (WIDTH - 2 * EDGE + GAP) / len(part.rounds)
        self.width = self.column - GAP

    def branch(self, meeting: Meeting, column: int, top: float) -> float:
        """Draws a match with those that lead to it, and returns the height of its middle."""
        left, middle = EDGE + column * self.column, top + (ROW * meeting.rows + CAPTION) / 2
        for feeder in meeting.feeders:
            start, bend = self.branch(feeder, column - 1, top), left - GAP / 2
            self.strip.draw.line(
                [left - GAP, start, bend, start, bend, middle, left, middle], MUTED, 3
            )
            top += ROW * feeder.rows
        caption = fitted(meeting.note, REGULAR, 28, self.width, 1)
        self.strip.write(caption, left, middle - SIDE - CAPTION / 2 + 2, MUTED)
        for side, side_top in zip(meeting.sides, (middle - SIDE, middle), strict=True):
            self._side(side, left, side_top)
        return middle

    def _side(self, side: Contestant, left: float, top: float) -> None:
        right, middle = left + self.width, top + SIDE / 2
        self.strip.draw.rectangle(
            [left, top, right, top + SIDE], WINNER if side.won else CARD, RULE, 2
        )
        score = fitted(side.score, SERIF, 36, self.width, 1)
        room = self.width - 20 - (score.width and score.width + 8)
        name = fitted(side.name, STRONG if side.won else REGULAR, 32, room)
        self.strip.write(name, left + 10, middle, MUTED if side.vacant else INK)
        self.strip.write(score, right - 10, middle, GREEN if side.won else MUTED, "r")


def _bracket(part: BracketPart) -> Strip:
    drawing, top = _Drawing(part), HEADING
    for column, name in enumerate(part.rounds):
        heading = fitted(name, STRONG, 30, drawing.width)
        drawing.strip.write(heading, EDGE + column * drawing.column, HEADING / 2 + 6, WINE)
    for meeting in part.last_round:
        drawing.branch(meeting, len(part.rounds) - 1, top)
        top += ROW * meeting.rows
    return drawing.strip
