from hashlib import sha256
from pathlib import Path

from tournaments import migrations

RELEASED = {"0001_initial.py": "f5bdf7b72e074d42"}


def test_a_released_migration_is_never_edited():
    folder = Path(migrations.__file__).parent
    texts = {name: (folder / name).read_text().encode() for name in RELEASED}
    assert {name: sha256(text).hexdigest()[:16] for name, text in texts.items()} == RELEASED
