from html import unescape

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags


def words_on(page, subject):
    """The words on a public page."""
    response = Client().get(reverse(f"public:{page}", args=[subject.pk]))
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.text)).split())
