"""Settings, from the environment or a .env file in the current folder."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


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
    values = {
        key: value.strip()
        for source in (_read_file(Path(".env")), os.environ)
        for key, value in source.items()
        if value and value.strip()
    }
    count, ids = _number(values, "SHARD_COUNT"), _shard_ids(values.get("SHARD_IDS", ""))
    if count == 0 or (ids and max(ids) >= (count or 0)):
        raise SetupError("SHARD_COUNT must be at least 1, and more than each of SHARD_IDS")
    if (level := values.get("LOG_LEVEL", "INFO").upper()) not in LOG_LEVELS:
        raise SetupError(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}")
    return Config(
        database=_database(values.get("DATABASE_PATH")),
        token=values.get("DISCORD_TOKEN", "").removeprefix("Bot "),
        guild=_number(values, "DISCORD_GUILD_ID"),
        api_url=_address(values, "DISCORD_API_URL", "http").rstrip("/"),
        gateway_url=_address(values, "DISCORD_GATEWAY_URL", "ws"),
        shard_count=count,
        shard_ids=ids or None,
        log_level=level,
    )


def _read_file(path: Path) -> dict[str, str | None]:
    try:
        return dotenv_values(path, encoding="utf-8-sig")
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise SetupError(f"cannot read {path}; save it as UTF-8") from None


def _number(values: dict[str, str], name: str) -> int | None:
    if name in values and not re.fullmatch(r"[0-9]{1,20}", values[name]):
        raise SetupError(f"{name} must be a whole number")
    return int(values[name]) if name in values else None


def _shard_ids(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not all(re.fullmatch(r"[0-9]{1,20}", word) for word in words):
        raise SetupError("SHARD_IDS must be whole numbers with commas, such as 0,1")
    return sorted({*map(int, words)})


def _address(values: dict[str, str], name: str, scheme: str) -> str:
    if name in values and not re.fullmatch(rf"{scheme}s?://(\[[\w:]+]|[\w.-]+)(:[0-9]{{1,5}})?(/\S*)?", values[name]):
        raise SetupError(f"{name} must be an address such as {scheme}s://host:port/path")
    return values.get(name, "")


def _database(typed: str | None) -> Path:
    try:
        path = Path(typed).expanduser() if typed else user_data_path("fracas", appauthor=False) / "fracas.db"
    except RuntimeError:
        raise SetupError("DATABASE_PATH begins with a home folder that cannot be found. Give a full path") from None
    return path.absolute()  # or SQLite would take ":memory:" at its word
