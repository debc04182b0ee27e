from django.http import HttpResponse
from django.utils.http import content_disposition_header


def attachment(name: str, content: bytes, media_type: str = "application/json") -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, media_type, headers=headers)
