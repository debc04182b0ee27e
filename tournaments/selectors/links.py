"""Where an entrant's secret link leads."""


def entrant_path(entrant_id: int, link_key: str) -> str:
    """The key is the fragment, which browsers keep to themselves: no log or referrer sees it."""
    return f"/play/{entrant_id}/#{link_key}"
