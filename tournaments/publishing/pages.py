"""Turns one of our own pages into a file that opens from any folder, with no server or script.

Patterns are enough, since templates escape the brackets and quotes in users' text.
"""

import re
from collections.abc import Callable
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles import finders

from tournaments.setup.whatsapp import WHATSAPP

FRONT_PAGE = "index.html"

LIVE_ONLY = re.compile(r"<script\b.*?</script>|<!--.*?-->", re.DOTALL)
INDENT = re.compile(r"\n\s+")
ANCHOR = re.compile(r'(<a\b[^>]*? href=")([^"#][^"]*)("[^>]*>)(.*?)</a>', re.DOTALL)
BUTTON = re.compile(r'class="[^"]*\bbutton\b')
ASSET = re.compile(r'(<(?:link|img)\b[^>]*? (?:href|src)=")([^"]+)')
SPRITE = re.compile(r'<use href="([^"#]+)')
NEXT_PAGE = re.compile(r'rel="next" href="(\?page=\d+)"')


def standalone(html: str, address: str, own: str, file_for: Callable[[str], str | None]) -> str:
    """`own` is the page's file. `file_for` gives None for an address that the site lacks."""

    to_top = "../" * own.count("/")

    def anchor(found: re.Match[str]) -> str:
        start, href, rest, words = found.groups()
        if href.startswith(WHATSAPP):
            return found[0]
        whole = href if href.startswith("/") else urljoin(address, href)
        target, mark, fragment = unescape(whole).partition("#")
        if file := file_for(target):
            return f"{start}{to_top}{file}{mark}{fragment}{rest}{words}</a>"
        return "" if BUTTON.search(start + rest) else words

    html = ANCHOR.sub(anchor, INDENT.sub("\n", LIVE_ONLY.sub("", html)))
    html = ASSET.sub(
        lambda found: found[1] + to_top + found[2].replace(settings.STATIC_URL, "static/"), html
    )
    # A browser does not let a page that is opened from a folder draw with another file.
    sprites = "".join(asset(sprite).decode() for sprite in sorted(set(SPRITE.findall(html))))
    html = SPRITE.sub('<use href="', html)
    return html.replace("</body>", f"<div hidden>{sprites}</div></body>")


def next_page(html: str, address: str) -> str | None:
    found = NEXT_PAGE.search(html)
    return urljoin(address, found[1]) if found else None


@cache
def asset(address: str) -> bytes:
    return Path(str(finders.find(address.removeprefix(settings.STATIC_URL)))).read_bytes()
