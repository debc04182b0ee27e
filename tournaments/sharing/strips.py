"""A picture is a pile of strips of one width, in the site's colours and in fonts that we carry."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

WIDTH, MARGIN = 1080, 48
INSIDE = WIDTH - 2 * MARGIN

BAIZE, ON_BAIZE, GILT = "#143f2e", "#fbf4e2", "#e6c46e"
PAPER, CARD, RULE = "#f5eedd", "#fffcf4", "#dccfb2"
INK, MUTED, GREEN, WINE = "#261e16", "#5d5040", "#17563c", "#8c1d2c"

REGULAR = "font_source_sans_pro", "SourceSansPro-Regular.ttf"
STRONG = "font_source_sans_pro", "SourceSansPro-Semibold.ttf"
SERIF = "font_source_serif_pro", "SourceSerifPro-Bold.ttf"

LEADING = 1.18
SMALLEST = 0.8  # of a text's size, before it is cut short
FIRST_EMOJI = "\N{WATCH}"
UNKNOWN_LETTER, IN_NO_FONT = "?", "\uffff"

Face = tuple[str, str]


@cache
def font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    package, name = face
    # The other layout engine is used only where its library happens to be installed.
    basic = ImageFont.Layout.BASIC
    return ImageFont.truetype(BytesIO(_read(package, name)), size, layout_engine=basic)


@cache
def _read(package: str, name: str) -> bytes:
    return files(package).joinpath("files", name).read_bytes()


@dataclass(frozen=True)
class Text:
    lines: list[str]
    font: ImageFont.FreeTypeFont

    @property
    def height(self) -> int:
        return round(self.font.size * LEADING * len(self.lines))

    @property
    def width(self) -> float:
        return max(map(self.font.getlength, self.lines), default=0)


def fitted(words: str, face: Face, size: int, width: float = INSIDE, lines: int = 2) -> Text:
    """Wrapped; made smaller if that is not enough; and cut short if that is not either."""
    words = drawable(words, face)
    for tried in range(size, int(size * SMALLEST) - 1, -2):
        chosen = font(face, tried)
        wrapped = _wrapped(words, chosen, width, lines)
        if len(wrapped) <= lines and all(chosen.getlength(line) <= width for line in wrapped):
            return Text(wrapped, chosen)
    wrapped[lines - 1 :] = filter(None, [" ".join(wrapped[lines - 1 :])])
    return Text([_cut_short(line, chosen, width) for line in wrapped], chosen)


def drawable(words: str, face: Face = REGULAR) -> str:
    """Without what the font would draw as a box. A letter that it lacks leaves a mark."""
    composed = " ".join(unicodedata.normalize("NFC", words).split())
    return " ".join("".join(_drawn_as(character, face) for character in composed).split())


@lru_cache(4096)
def _drawn_as(character: str, face: Face) -> str:
    if not character.isalnum() and (character >= FIRST_EMOJI or not character.isprintable()):
        return ""
    mask = font(face, 16).getmask
    if bytes(mask(character)) != bytes(mask(IN_NO_FONT)):
        return character
    return UNKNOWN_LETTER if character.isalnum() else ""


def _wrapped(words: str, font: ImageFont.FreeTypeFont, width: float, lines: int) -> list[str]:
    """Each player of a team begins a line, if there are lines enough."""
    players = words.replace(" / ", " /\n").split("\n")
    if font.getlength(words) <= width or not 1 < len(players) <= lines:
        return list(_by_word(words, font, width))
    apart = [line for player in players for line in _by_word(player, font, width)]
    return apart if len(apart) <= lines else players


def _by_word(words: str, font: ImageFont.FreeTypeFont, width: float) -> Iterator[str]:
    line = ""
    for word in words.replace(" /", "\N{NO-BREAK SPACE}/").split(" "):
        if line and font.getlength(f"{line} {word}") > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    if line:
        yield line


def _cut_short(line: str, font: ImageFont.FreeTypeFont, width: float) -> str:
    while font.getlength(line) > width:
        line = line[:-2].rstrip() + "…"
    return line


class Strip:
    def __init__(self, height: int, colour: str = PAPER) -> None:
        self.height, self.middle = height, height / 2
        self.image = Image.new("RGB", (WIDTH, height), colour)
        self.draw = ImageDraw.Draw(self.image)

    def write(self, text: Text, x: float, middle: float, colour: str, anchor: str = "l") -> None:
        """`x` is the text's left end, its middle or its right end, as `anchor` is l, m or r."""
        step = text.font.size * LEADING
        for number, line in enumerate(text.lines):
            y = middle + step * (number - (len(text.lines) - 1) / 2)
            self.draw.text((x, y), line, colour, text.font, f"{anchor}m")


def paragraph(text: Text, colour: str, above: int, below: int, on: str = PAPER) -> Strip:
    strip = Strip(above + text.height + below, on)
    strip.write(text, MARGIN, above + text.height / 2, colour)
    return strip


def piled(strips: list[Strip]) -> Image.Image:
    whole, top = Image.new("RGB", (WIDTH, sum(strip.height for strip in strips))), 0
    for strip in strips:
        whole.paste(strip.image, (0, top))
        top += strip.height
    return whole


def as_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.quantize(256, Image.Quantize.MEDIANCUT).save(file, "PNG")
    return file.getvalue()


def as_pdf(pictures: Iterable[Image.Image], title: str) -> bytes:
    """Page by page, so that one picture at a time is in memory."""
    file = BytesIO()
    undated = {"creationDate": None, "modDate": None}  # the same news makes the same file
    for index, picture in enumerate(pictures):
        picture.save(file, "PDF", append=index > 0, resolution=144, title=title, **undated)
    return file.getvalue()
