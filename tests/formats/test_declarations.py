"""Formats, options and sheets are declared once, and the rest of the source asks for traits."""

import ast
import re
from pathlib import Path

import pytest

from scoring import VARIANTS
from tournaments.formats.options import OPTIONS
from tournaments.formats.registry import FORMATS
from tournaments.formats.sheets import SHEETS
from tournaments.play.words.formats import FORMAT_WORDS
from tournaments.play.words.options import OPTION_WORDS
from tournaments.play.words.sheets import SHEET_WORDS

ROOT = Path(__file__).parents[2]
NAMES = {*FORMATS, "chiamata", "three-hand"}
# "tables" is also a field of a tournament, and a part of several pages.
QUOTED = rf"""["'](?:{"|".join(NAMES - {"tables"})})["']"""
IN_MARKUP = re.compile(
    rf"(?:[=!]=|\bcase|includes\()\s*{QUOTED}|{QUOTED}\s*(?:[=!]=|in\b)|\bformat\s*(?:[=!]=|in\b)"
)


def is_a_name(node):
    """A name written out, a collection of them, or a format that is told by its module."""
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return any(map(is_a_name, node.elts))
    if isinstance(node, ast.Constant):
        return node.value in NAMES
    return bool(re.search(r"\bFORMAT\.name$|\.FORMAT$|\.is_chiamata$", ast.unparse(node)))


def compared_in(node):
    match node:
        case ast.Compare(left, [ast.In() | ast.NotIn()], _) if (
            getattr(left, "value", 0) == "tables"
        ):
            return []
        case ast.Compare(ast.Attribute(attr="ranking")):  # "placings" is also one of these
            return []
        case ast.Compare(left, _, others):
            return [left, *others]
        case ast.MatchValue(value):
            return [value]
        case ast.Call(ast.Attribute(attr="startswith" | "endswith"), arguments):
            return arguments
        case ast.Call(ast.Attribute(attr="filter" | "exclude" | "get") | ast.Name("Q")):
            return [keyword.value for keyword in node.keywords]
    return []


def comparisons(source, suffix):
    """The numbers of the lines that compare the name of a format or of a kind of sheet."""
    if suffix != ".py":
        return [n for n, line in enumerate(source.splitlines(), 1) if IN_MARKUP.search(line)]
    nodes = ast.walk(ast.parse(source))
    return [node.lineno for node in nodes if any(map(is_a_name, compared_in(node)))]


def without_own_format(path):
    """The feature that conducts a format may ask whether a stage is in it."""
    own = {"calendars": "calendar.FORMAT", "placings": "placings.FORMAT"}.get(path.parent.name)
    source = path.read_text("utf-8")
    return source.replace(own, "OWN") if own else source


def test_no_module_template_or_script_compares_the_name_of_a_format_or_a_sheet():
    paths = [
        path
        for folder in ("tournaments", "templates", "briscola_club")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js")
        if path.parent.name != "migrations"  # they must not follow later changes to a format
    ]
    assert {path.suffix for path in paths} == {".py", ".html", ".js"}
    found = {str(path): comparisons(without_own_format(path), path.suffix) for path in paths}
    assert {path: lines for path, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        ('stage.format == "tables"', ".py"),
        ('kind in ("swiss", "baraonda")', ".py"),
        ("stage.format != swiss.FORMAT.name", ".py"),
        ("stage.traits is swiss.FORMAT", ".py"),
        ('stage.format.endswith("knockout")', ".py"),
        ('stages.filter(format__in=["baraonda"])', ".py"),
        ('match stage.format:\n case "swiss": pass', ".py"),
        ('{% if stage.format == "tables" %}', ".html"),
        ('if (variant !== "chiamata") return;', ".js"),
    ],
)
def test_the_search_finds_each_way_of_comparing_a_name(source, suffix):
    assert comparisons(source, suffix)


def test_every_declaration_has_its_words():
    assert FORMATS.keys() <= FORMAT_WORDS.keys()
    assert OPTIONS.keys() == OPTION_WORDS.keys()
    assert all(set(OPTIONS[name].choices) <= OPTION_WORDS[name].choices.keys() for name in OPTIONS)
    assert SHEETS.keys() == VARIANTS.keys()
    assert {sheet.name for sheet in SHEETS.values()} == SHEET_WORDS.keys()


def test_formats_take_only_declared_options_and_each_option_is_taken():
    assert {name for one in FORMATS.values() for name in one.options} == OPTIONS.keys()


def test_the_manual_has_a_row_for_each_format_and_option():
    manual = (ROOT / "docs/organisers/formats.md").read_text("utf-8")
    assert {*FORMATS, *OPTIONS} <= set(re.findall(r"^\| `([\w-]+)` \|", manual, re.MULTILINE))
