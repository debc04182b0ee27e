"""How long the fuzzers run. BRISCOLA_FUZZ_DEPTH=20 tries twenty times as many cases."""

import os

from hypothesis import HealthCheck, settings

DEPTH = int(os.environ.get("BRISCOLA_FUZZ_DEPTH", 1))


def seeded(examples, **options):
    return settings(
        max_examples=examples * DEPTH,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        **options,
    )
