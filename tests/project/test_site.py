import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils import translation

pytestmark = pytest.mark.django_db


def test_healthz_answers_when_the_database_does(client):
    assert client.get("/healthz").status_code == 200


def test_pages_forbid_inline_code(client):
    policy = client.get("/login/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_chosen_language_beats_the_browsers_and_needs_no_csrf_token():
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "it-IT,it"})
    assert '<html lang="it">' in client.get("/login/").text

    response = client.post("/language/", {"language": "en", "next": "/login/"}, follow=True)
    assert '<html lang="en">' in response.text


def test_a_wrong_address_is_explained_in_italian(client):
    response = client.get("/no/such/page/here/", headers={"Accept-Language": "it"})
    assert response.status_code == 404
    assert "Questa pagina non esiste" in response.text


def test_an_expired_form_is_explained():
    response = Client(enforce_csrf_checks=True).post("/login/")
    assert response.status_code == 403
    assert "This page has expired" in response.text


@pytest.mark.parametrize("status", [400, 403, 500])
def test_error_pages_need_no_request_and_no_database(status, django_assert_num_queries):
    with django_assert_num_queries(0), translation.override("it"):
        assert "Vai al contenuto" in render_to_string(f"{status}.html")
