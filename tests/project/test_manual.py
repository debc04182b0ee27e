"""The manual's links lead somewhere, and its list of routes is whole."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", one).replace(" ", "-").lower() for one in headings}


def test_every_link_leads_to_a_page_and_a_heading():
    broken = []
    for page in PAGES:
        text = re.sub(r'<img src="(.*?)"', r"![](\1)", page.read_text("utf-8"))
        for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, file, anchor))
    assert broken == []


def test_the_apis_page_has_every_route(visitor):
    """One that differs from its neighbour only at the end may be given by that end."""
    named = set(re.findall(r"`([\w/.-]+)`", (ROOT / "docs/programmers/api.md").read_text("utf-8")))
    paths = visitor.get("schema/")["paths"]
    routes = {re.sub(r"\{\w+\}", "ID", path.removeprefix("/api/v1/")) for path in paths}
    ends = {route: re.search(r"preview/$|[\w.]*$", route)[0] for route in routes}
    assert [r for r, end in ends.items() if not named & {r, end, end.replace("xlsx", "csv")}] == []
