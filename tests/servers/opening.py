"""`briscola-club open`, with no screen, and with a browser that only notes what it is sent."""

import re
import shlex
import sys
from contextlib import suppress

from tests.servers.processes import Site, open_url

NOTE = "import sys; print('BROWSER', sys.argv[1], flush=True)"


class Opened(Site):
    def __init__(self, folder, **environment):
        browser = f"{shlex.join([sys.executable, '-c', NOTE])} %s"
        super().__init__(folder, **{"BROWSER": browser, "DISPLAY": "", **environment})
        self.command[self.command.index("serve")] = "open"

    def is_ready(self):
        with suppress(OSError), open_url(f"{self.url}/healthz", timeout=5):
            return "BROWSER" in self.output
        return False

    @property
    def entrance(self):
        return sent_to_the_browser(self.output)


def sent_to_the_browser(output):
    return re.findall(r"BROWSER (\S+)", output)[-1]
