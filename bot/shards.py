"""One process to a shard. Discord would send a second one the same commands, and each would be applied twice."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from bot.config import Config, SetupError


@contextlib.contextmanager
def claim_shards(config: Config) -> Iterator[Path]:
    """Holds a lock for each shard, in the folder that it yields. The system lets go however the process ends."""
    count, ids = (config.shard_count, config.shard_ids) if config.shard_ids else (1, [0])
    with contextlib.ExitStack() as held:
        try:
            folder = Path(f"{config.database.resolve()}-shards")
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "starting"):
                for other in folder.glob("*-of-*"):
                    if not other.name.endswith(f"-of-{count}"):  # shards of another count overlap with these
                        with FileLock(other, timeout=0):
                            pass
                for shard in ids:
                    held.enter_context(FileLock(folder / f"{shard}-of-{count}", timeout=0))
        except Timeout:
            raise SetupError(
                f"another Fracas is already running these shards on {config.database}. Stop it first, "
                "or give each process the same SHARD_COUNT and its own SHARD_IDS"
            ) from None
        except OSError as error:
            raise SetupError(f"cannot use the database at {config.database}: {error.strerror}") from None
        yield folder
