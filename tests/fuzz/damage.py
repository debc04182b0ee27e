"""Strategies that spoil valid input a little, which reaches further than noise does."""

from copy import deepcopy

from hypothesis import strategies as st

EDGES = [-1, 0, 1, 2, 5, 61, 120, 121, 9999, 2**31, 2**63, 10**30, 0.5, "", "Ad", "²", "\ud800"]
SCALARS = st.sampled_from(EDGES) | st.none() | st.booleans() | st.floats() | st.text(max_size=8)
JSON = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)


@st.composite
def spliced(draw, originals, scraps):
    """Text or bytes in which a few stretches are replaced."""
    value = draw(originals)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(value)))
        value = value[:start] + draw(scraps) + value[start + draw(st.integers(0, 4)) :]
    return value


@st.composite
def altered(draw, originals):
    """JSON in which a few values are dropped, replaced, or copied from elsewhere in it."""
    document = deepcopy(draw(originals))
    for _ in range(draw(st.integers(1, 2))):
        if not (places := list(_places(document))):
            break
        anywhere = st.integers(0, len(places) - 1).map(places.__getitem__)
        (parent, key), (other, other_key) = draw(anywhere), draw(anywhere)
        match draw(st.sampled_from(["drop", "replace", "copy", "nudge"])):
            case "drop":
                del parent[key]
            case "copy":
                parent[key] = deepcopy(other[other_key])
            case "nudge" if type(parent[key]) is int:
                parent[key] += draw(st.sampled_from([-1, 1]))
            case _:
                parent[key] = draw(JSON)
    return document


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
