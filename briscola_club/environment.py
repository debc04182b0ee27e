"""Reading the environment's addresses as people write them."""

from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}


def host_names(text: str) -> list[str]:
    """Separated by commas or spaces."""
    return [_as_browsers_send_it(name) for name in text.replace(",", " ").split()]


def public_url(text: str) -> SplitResult:
    """In the form in which a browser states its origin."""
    try:
        url = urlsplit(text)
        if url.scheme not in DEFAULT_PORTS or not url.hostname or any(url[2:]):
            raise ValueError
        host = f"[{url.hostname}]" if ":" in url.hostname else _as_browsers_send_it(url.hostname)
        port = "" if url.port in (None, DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    except ValueError:
        raise ImproperlyConfigured(
            f"BRISCOLA_PUBLIC_URL must look like https://briscola.example.org, not {text}"
        ) from None
    return url._replace(netloc=host + port)


def broker_url(text: str) -> str:
    """Unless the address asks for it, Celery does not check the certificate of a rediss://."""
    url = urlsplit(text)
    options = dict(parse_qsl(url.query))
    if url.scheme != "rediss" or "ssl_cert_reqs" in options:
        return text
    checks = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    return url._replace(query=urlencode(checks | options)).geturl()


def _as_browsers_send_it(name: str) -> str:
    labels = name.split(".")
    return ".".join(one if one.isascii() else one.encode("idna").decode() for one in labels)
