"""What the settings work out: addresses as people write them, the secret key and the release."""

import hashlib
import os
import secrets
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}
PACKAGES_WITH_STATIC_FILES = ["drf-spectacular-sidecar"]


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


def secret_key(folder: Path) -> str:
    """Return the stored key, making it on first use. Processes that race all get the same one."""
    path = folder / "secret_key"
    if path.exists() and not path.read_text().strip():  # as a power cut can leave it
        path.unlink(missing_ok=True)
    if not path.exists():
        # Not `tempfile`, which tries billions of names in a Windows folder that refuses writes.
        draft = folder / f".{secrets.token_hex(8)}"
        try:
            draft.touch(mode=0o600)
            with draft.open("w") as file:
                file.write(secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
            _publish(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    return path.read_text().strip()


def _publish(draft: Path, path: Path) -> None:
    try:
        with suppress(FileExistsError):  # a link never replaces another process's key
            path.hardlink_to(draft)
    except OSError:  # a USB stick's file system has no links
        draft.rename(path)


def release_name(*folders: Path) -> str:
    """For static files' addresses and pages' ETags. An edited checkout counts as a new release."""
    digest = hashlib.sha256(" ".join(map(version, PACKAGES_WITH_STATIC_FILES)).encode())
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]
