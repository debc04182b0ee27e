import subprocess
import sys
from pathlib import Path

import scoring


def test_the_engine_loads_with_only_the_standard_library():
    package = Path(scoring.__file__).parent
    modules = ", ".join(f"scoring.{path.stem}" for path in package.glob("[a-z]*.py"))
    script = f"import sys, {modules}; print(*{{name.split('.')[0] for name in sys.modules}})"
    # -S leaves the installed packages off the path.
    output = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=package.parent)
    assert set(output.decode().split()) - sys.stdlib_module_names == {"scoring", "__main__"}
