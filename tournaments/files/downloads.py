from django.http import HttpResponse
from django.utils.http import content_disposition_header


def attachment(name: str, content: bytes, media_type: str = "application/json") -> HttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Cache-Control": "private, no-store",  # one address gives a member more than a visitor
    }
    return HttpResponse(content, media_type, headers=headers)
