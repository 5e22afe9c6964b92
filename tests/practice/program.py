"""The `fracas` program as a first-time user runs it: no token, and an empty folder."""

import contextlib
import os
import re
import subprocess
import sys


def start(folder, *arguments, prelude="", **settings):
    """Its temporary files go in `folder` too, so that a test can see what is left behind."""
    environment = {key: value for key, value in os.environ.items() if not re.match("DISCORD_|SHARD_", key)}
    environment |= {"TMPDIR": str(folder), "DATABASE_PATH": str(folder / "real.db"), "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-c", f"{prelude}\nfrom bot.cli import main; main()", *arguments]
    return subprocess.Popen(
        command, cwd=folder, env=environment | settings, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def finish(process):
    """The exit code, the output and the errors."""
    output, errors = process.communicate(timeout=120)
    return process.returncode, output, errors.decode()


@contextlib.contextmanager
def serving(folder, *arguments, **settings):
    """The process and the address that it printed."""
    with start(folder, *arguments, **settings) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline().decode())
            assert address, finish(process)
            yield process, address[0]
        finally:
            process.terminate()
