import secrets

from django.db import models

# No 0, 1, i, l or o, since ids get read aloud and copied from paper.
ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
ID_LENGTH = 12


def new_id() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(ID_LENGTH))


def new_random_seed() -> int:
    return secrets.randbelow(1_000_000_000)


def new_link_key() -> str:
    return secrets.token_hex(16)


class RandomIdModel(models.Model):
    """For whatever appears in a URL: its id cannot be guessed from another's."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)

    class Meta:
        abstract = True
