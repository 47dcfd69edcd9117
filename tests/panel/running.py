"""The real `genenetval panel` command, in a process of its own."""

import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def panel_process(cytoscape_url, *arguments, folder=None):
    """Yields the address from the command's first line, and the process."""
    command = [sys.executable, "-m", "genenetval_cy", "panel", "--cytoscape", cytoscape_url]
    with subprocess.Popen(
        [*command, *arguments], stdout=subprocess.PIPE, text=True, cwd=folder
    ) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.kill()
