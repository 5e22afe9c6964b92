"""`fracas run` on a disk that takes 5 ms to flush, and is full while a file called "full" exists.

Each flush adds a byte to the file "flushes".
"""

import functools
import resource
import sqlite3
import time
from pathlib import Path

from bot.cli import main

FLUSH_S = 0.005
ROOM = 4096  # enough for the bot's log, and too little for a page of the database
USUAL, HARD = resource.getrlimit(resource.RLIMIT_FSIZE)


class Connection(sqlite3.Connection):
    def execute(self, sql, *values):
        resource.setrlimit(resource.RLIMIT_FSIZE, (ROOM if Path("full").exists() else USUAL, HARD))
        changes = self.total_changes
        cursor = super().execute(sql, *values)
        if not self.in_transaction and (sql == "COMMIT" or self.total_changes != changes):
            time.sleep(FLUSH_S)
            with Path("flushes").open("a") as file:
                file.write(".")
        return cursor


if __name__ == "__main__":
    sqlite3.connect = functools.partial(sqlite3.connect, factory=Connection)
    main()
