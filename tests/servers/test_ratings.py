from tests.servers.client import Api


def test_a_script_reads_the_right_ratings_straight_after_a_close_or_a_correction(site):
    api = Api(site)
    pk = api.tournament(2)
    ratings = f"clubs/{api.advance(pk)['club']}/ratings/"

    def best_first():
        answer = api.ok("GET", ratings)
        return [row["player"]["name"] for row in answer["results"]], answer["pending"]

    assert api.put(api.matches(pk)[0])[0] == 200
    api.ok("POST", f"tournaments/{pk}/advance/", {})
    assert best_first() == (["E1", "E2"], False)
    assert api.put(api.matches(pk)[0], [{"points": [50, 70]}] * 2)[0] == 200
    assert best_first() == (["E2", "E1"], False)
