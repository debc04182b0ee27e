"""A small client for the API of a site that is really running."""

import json
from urllib.error import HTTPError
from urllib.request import Request

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.servers.processes import open_url, wait_until

WIN = [{"points": [70, 50]}] * 2


class Api:
    def __init__(self, site, token=None):
        self.site, self.token = site, token or site.token()

    def call(self, method, path, body=None, content_type="application/json"):
        """The status and the JSON of the answer."""
        request = Request(
            f"{self.site.url}/api/v1/{path}",
            body if body is None or isinstance(body, bytes) else json.dumps(body).encode(),
            {"Authorization": f"Token {self.token}", "Content-Type": content_type},
            method=method,
        )
        try:
            response = open_url(request, timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, json.loads(response.read() or "null")

    def ok(self, method, path, body=None):
        status, answer = self.call(method, path, body)
        assert status < 300, answer
        return answer

    def upload(self, path, name, content):
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile(name, content)})
        return self.call("POST", path, body, MULTIPART_CONTENT)

    def tournament(self, entrants, **stage):
        stages = [{"format": "knockout", "seeding": "entry-order", **stage}]
        body = {"name": "Torneo", "variant": "singles", "stages": stages}
        pk = self.ok("POST", "tournaments/", body)["id"]
        for number in range(1, entrants + 1):
            self.ok("POST", f"tournaments/{pk}/entrants/", {"players": [f"E{number}"]})
        return pk

    def caught_up(self, pk):
        def tournament():
            answer = self.ok("GET", f"tournaments/{pk}/")
            return not answer["pending"] and answer

        return wait_until(tournament, "the tournament to catch up")

    def advance(self, pk):
        self.ok("POST", f"tournaments/{pk}/advance/", {})
        return self.caught_up(pk)

    def matches(self, pk, state=None):
        matches = self.ok("GET", f"tournaments/{pk}/matches/")["results"]
        return [match for match in matches if state in (None, match["state"])]

    def put(self, match, games=WIN):
        body = {"version": match["version"], "games": games}
        return self.call("PUT", f"matches/{match['id']}/result/", body)

    def finish(self, pk):
        """Play to the end, side 0 winning, and return the placings."""
        while self.caught_up(pk)["state"] != "finished":
            ready = self.matches(pk, "ready")
            assert [self.put(match)[0] for match in ready] == [200] * len(ready)
            if not ready:
                self.advance(pk)
        return self.ok("GET", f"tournaments/{pk}/standings/")["rows"]
