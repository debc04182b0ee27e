"""Compares today's answers and schema with the release's. Today's may only add to them."""

import re

from tests.released.client import Client

ID = re.compile(r"\b[a-z0-9]{12}\b")

# The releases stored and repeated options that a format ignores. These read as their defaults.
BRACKETS = ("knockout", "double-knockout")
WITH_POINTS = ("round-robin", "drawn", "calendar", "swiss", "baraonda")
TAKEN_BY = {
    ("third_place", False): ("knockout",),
    ("consolation", False): ("knockout",),
    ("second_final", True): ("double-knockout",),
    ("final_best_of", None): BRACKETS,
    ("final_rounds", 1): BRACKETS,
    ("home_and_away", False): ("round-robin",),
    ("rank_by", "results"): WITH_POINTS,
    ("win_points", 2): WITH_POINTS,
    ("draw_points", 1): WITH_POINTS,
    ("rounds", None): ("swiss", "baraonda", "tables"),
    ("bye_points", None): ("drawn", "swiss", "baraonda", "tables"),
    ("ranking", "scores"): ("tables",),
    ("tables_of_six", False): ("tables",),
    ("qualify", None): (*WITH_POINTS, "tables"),
}


def without_ignored_options(stage):
    usual = {name: one for (name, one), by in TAKEN_BY.items() if stage["format"] not in by}
    if stage.get("redraw"):
        del usual["rounds"]  # its draw works that out
    if stage["format"] in (*BRACKETS, "placings"):
        usual["tiebreaks"] = []
    if stage["format"] == "placings":
        usual["best_of"] = None
    return stage | usual


def without_bracket_scores(old):
    """Ignored options fed these figures of a bracket, which is ranked by how far each went."""
    if isinstance(old, dict):
        unranked = ("score", "values", "wins") if "rank" in old else ()
        return {key: without_bracket_scores(old[key]) for key in old if key not in unranked}
    return list(map(without_bracket_scores, old)) if isinstance(old, list) else old


def assert_answers_as_the_release_did(site, release):
    api = Client(site, release.record["token"])
    for name, old in release.record["tournaments"].items():
        if not name.endswith("draft"):
            answers = api.answers(old["id"])
            assert list(differences(old["answers"], answers, name)) == []
            assert all(replay["same"] for replay in answers["replays"])
    for path, old in release.record["site"].items():
        assert list(differences(old, api.get(path), path)) == []


def differences(old, new, where="", renamed=None):
    """Where `new` no longer says what `old` did.

    An import makes new ids. `renamed` learns which stands for which, and holds them to it.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        if {"format", "tiebreaks"} <= old.keys():
            old = without_ignored_options(old)
        for key, value in old.items():
            if key in new:
                yield from differences(value, new[key], f"{where}/{key}", renamed)
            else:
                yield f"{where}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}/{index}", renamed)
    else:
        if renamed is not None and isinstance(old, str) and isinstance(new, str):
            for old_id, new_id in zip(ID.findall(old), ID.findall(new), strict=False):
                if old_id in renamed:
                    renamed[old_id] = renamed[old_id] or new_id
                    old = old.replace(old_id, renamed[old_id])
        if old != new or isinstance(old, bool) != isinstance(new, bool):
            yield f"{where} was {old!r} and is {new!r}"


def ids_in(answer):
    if isinstance(answer, dict):
        yield from (answer[key] for key in ("id", "club") if key in answer)
        answer = list(answer.values())
    if isinstance(answer, list):
        for item in answer:
            yield from ids_in(item)


def promises(schema):
    """Each route, parameter, status, field, type and value that a client can count on."""
    found = set()
    for route, methods in schema["paths"].items():
        for method, operation in methods.items():
            where = f"{method.upper()} {route}"
            found.add(f"{where} is called {operation['operationId']}")
            found.update(f"{where} admits {scheme}" for scheme in operation.get("security", []))
            for status in operation["responses"]:
                found.add(f"{where} answers {status}")
            for part, shape in _shapes(operation):
                found.update(f"{where} {part}{fact}" for fact in _facts(schema, shape))
    return found


def _shapes(operation):
    for parameter in operation.get("parameters", []):
        yield f"takes {parameter['name']} in {parameter['in']}", parameter["schema"]
    bodies = {"takes": operation.get("requestBody", {})}
    bodies |= {f"answers {status}": body for status, body in operation["responses"].items()}
    for part, body in bodies.items():
        for media_type, content in body.get("content", {}).items():
            yield f"{part} {media_type} ", content["schema"]


def _facts(schema, shape):
    if reference := shape.get("$ref"):
        shape = schema["components"]["schemas"][reference.rpartition("/")[2]]
    yield from (f": {key} {shape[key]}" for key in ("type", "nullable") if shape.get(key))
    yield from (f": may be {value!r}" for value in shape.get("enum", []))
    yield from (f".{name}: required" for name in shape.get("required", []))
    parts = {f".{name}": field for name, field in shape.get("properties", {}).items()}
    parts |= {"[]": shape.get("items"), ".*": shape.get("additionalProperties")}
    choices = [("", part) for key in ("allOf", "oneOf", "anyOf") for part in shape.get(key, [])]
    for name, part in [*parts.items(), *choices]:
        if isinstance(part, dict):
            yield name
            yield from (name + fact for fact in _facts(schema, part))
