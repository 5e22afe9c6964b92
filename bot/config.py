"""Settings, from the environment or a .env file in the current folder."""

import logging
import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path


class SetupError(Exception):
    """Something the host must put right, said in one line."""


@dataclass(frozen=True)
class Config:
    database: Path
    token: str = field(default="", repr=False)
    guild: int | None = None
    api_url: str = ""
    gateway_url: str = ""
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    log_level: str = "INFO"


def read_config() -> Config:
    try:
        stored = dotenv_values(".env", encoding="utf-8-sig")
    except (UnicodeDecodeError, OSError) as error:
        raise SetupError(f"cannot read .env; save it as UTF-8 ({type(error).__name__})") from None
    values = {
        key: value.strip()
        for source in (stored, os.environ)
        for key, value in source.items()
        if value and value.strip()
    }

    def numbers(name: str) -> list[int]:
        words = values.get(name, "").replace(",", " ").split()
        if not all(word.isdecimal() for word in words) or (len(words) > 1 and name != "SHARD_IDS"):
            raise SetupError(
                f"{name} must be {'whole numbers with commas' if name == 'SHARD_IDS' else 'a whole number'}"
            )
        return [*map(int, words)]

    count, ids = next(iter(numbers("SHARD_COUNT")), None), numbers("SHARD_IDS")
    if count == 0 or (ids and max(ids) >= (count or 0)):
        raise SetupError("SHARD_COUNT must be at least 1, and more than each of SHARD_IDS")
    if (level := values.get("LOG_LEVEL", "INFO").upper()) not in logging.getLevelNamesMapping():
        raise SetupError("LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR")
    return Config(
        database=Path(
            values.get("DATABASE_PATH") or user_data_path("fracas", appauthor=False) / "fracas.db"
        ).expanduser(),
        token=values.get("DISCORD_TOKEN", "").removeprefix("Bot "),
        guild=next(iter(numbers("DISCORD_GUILD_ID")), None),
        api_url=values.get("DISCORD_API_URL", "").rstrip("/"),
        gateway_url=values.get("DISCORD_GATEWAY_URL", ""),
        shard_count=count,
        shard_ids=ids or None,
        log_level=level,
    )
