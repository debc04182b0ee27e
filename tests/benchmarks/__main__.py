"""Run benchmarks: `python -m tests.benchmarks [NAME...]`.

A benchmark is a module here named `bench_NAME`. Its `run()` prints figures and yields each target
as a sentence, with whether it was met.
"""

import argparse
import importlib
import os
import platform
import sys
from pathlib import Path


def main():
    known = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no benchmark is called {unknown[0]}; choose from {', '.join(known)}")

    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = False
    for name in names:
        print(f"\n== {name} ==", flush=True)
        for target, met in importlib.import_module(f"{__package__}.bench_{name}").run():
            print(f"{'met' if met else 'MISSED'}: {target}", flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
