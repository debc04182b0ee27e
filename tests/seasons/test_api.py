from tests import factories as f


def test_a_season_from_its_first_evening_to_next_weeks_seeds(api, visitor, club):
    body = {"name": "2030", "placing_points": [5, 2]}
    season = api.expect(201, "POST", f"clubs/{club.pk}/seasons/", body)["id"]
    first = f.drawn(2, club=club)
    f.beat(first, "E2", "E1")
    f.step(first)
    api.expect(200, "PUT", f"tournaments/{first.pk}/season/", {"season": season})
    api.expect(200, "PATCH", f"seasons/{season}/", {"attendance_points": 2})

    rows = visitor.get(f"seasons/{season}/standings/")["rows"]
    assert [(row["players"][0]["name"], row["total"]) for row in rows] == [("E2", 7), ("E1", 4)]
    best = visitor.list(f"clubs/{club.pk}/ratings/")[0]["player"]
    assert visitor.list(f"clubs/{club.pk}/honours/")[0]["champions"] == [[best]]
    assert visitor.get(f"players/{best['id']}/profile/")["record"]["won"] == 1

    made = api.expect(201, "POST", f"tournaments/{first.pk}/next-week/", {"with_entrants": True})
    assert visitor.get(f"tournaments/{made['id']}/season/") == {"season": season, "weight": 1}
    seeds = api.expect(200, "POST", f"tournaments/{made['id']}/seed-by-rating/")["results"]
    assert [entrant["name"] for entrant in seeds] == ["E2", "E1"]

    api.expect(204, "DELETE", f"seasons/{season}/")
    assert visitor.list(f"clubs/{club.pk}/seasons/") == []


def test_impossible_rules_are_refused(api, club):
    for wrong in ({"placing_points": [1, 2]}, {"placing_points": [-1]}, {"dropped": -1}):
        api.expect(400, "POST", f"clubs/{club.pk}/seasons/", {"name": "2030", **wrong})
    assert not club.seasons.exists()
