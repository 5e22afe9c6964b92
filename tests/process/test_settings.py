"""Settings, and .env as people save it."""

import logging
import os
import re
from pathlib import Path

import pytest

from bot import config
from bot.config import SetupError, read_config
from bot.run import Redacting

EXAMPLE = Path(__file__).parents[2] / ".env.example"
NAMES = set(re.findall(r'"((?:DISCORD|DATABASE|SHARD|LOG)_[A-Z_]+)"', Path(config.__file__).read_text("utf-8")))


@pytest.fixture(autouse=True)
def dot_env(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES & set(os.environ):
        monkeypatch.delenv(name)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "content",
    [
        b"DISCORD_TOKEN=a.b-c",
        b"DISCORD_TOKEN = a.b-c  \r\nLOG_LEVEL=info\r\n",
        b'export DISCORD_TOKEN="a.b-c" # mine\n',
        b"# notes\n\nDISCORD_TOKEN=' a.b-c '\nDATABASE_PATH=\n",
        b"DISCORD_TOKEN=Bot a.b-c\n",
        "DISCORD_TOKEN=a.b-c\r\n".encode("utf-8-sig"),
    ],
)
def test_the_token_is_found(dot_env, content):
    dot_env.write_bytes(content)
    assert read_config().token == "a.b-c"


def test_the_environment_wins_unless_it_is_empty(dot_env, monkeypatch):
    dot_env.write_text("DISCORD_TOKEN=stored\nLOG_LEVEL=ERROR")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("LOG_LEVEL", "debug")
    assert (read_config().token, read_config().log_level) == ("stored", "DEBUG")


def test_a_folder_called_dot_env_is_passed_over(dot_env):
    dot_env.mkdir()
    assert read_config().token == ""


def test_the_example_names_every_setting_and_changes_none(dot_env):
    defaults = read_config()
    dot_env.write_bytes(EXAMPLE.read_bytes())
    assert read_config() == defaults
    assert set(re.findall(r"(\w+)=", dot_env.read_text())) == NAMES


def test_shards_are_run_once_each_and_a_database_is_always_a_file(dot_env):
    dot_env.write_text("SHARD_COUNT=4\nSHARD_IDS=3, 1,1\nDATABASE_PATH=:memory:")
    assert read_config().shard_ids == [1, 3]
    assert read_config().database == Path.cwd() / ":memory:"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"DISCORD_GUILD_ID=My Server", "DISCORD_GUILD_ID"),
        (b"DISCORD_GUILD_ID=1,2", "DISCORD_GUILD_ID"),
        (b"SHARD_COUNT=0", "SHARD_COUNT"),
        (b"SHARD_COUNT=-1", "SHARD_COUNT"),
        (b"SHARD_IDS=0", "SHARD_COUNT"),
        (b"SHARD_COUNT=2\nSHARD_IDS=2", "SHARD_IDS"),
        (b"SHARD_COUNT=4\nSHARD_IDS=0-3", "SHARD_IDS"),
        (b"LOG_LEVEL=loud", "LOG_LEVEL"),
        (b"DISCORD_API_URL=127.0.0.1/api", "DISCORD_API_URL"),
        (b"DISCORD_GATEWAY_URL=http://127.0.0.1", "DISCORD_GATEWAY_URL"),
        (b"DATABASE_PATH=~nobody-at-all/fracas.db", "DATABASE_PATH"),
        ("DISCORD_TOKEN=a.b-c".encode("utf-16"), "UTF-8"),
        (b"# caf\xe9", "UTF-8"),
    ],
)
def test_a_bad_setting_is_named(dot_env, content, named):
    dot_env.write_bytes(content)
    with pytest.raises(SetupError, match=named):
        read_config()


def test_the_token_is_in_neither_the_settings_as_printed_nor_a_logged_error(dot_env):
    dot_env.write_text("DISCORD_TOKEN=a.b-c")
    assert "a.b-c" not in repr(read_config())
    record = logging.makeLogRecord({"msg": "Bot %s", "args": ("a.b-c",), "exc_info": (OSError, OSError("a.b-c"), None)})
    assert Redacting("a.b-c").format(record).endswith("Bot [token]\nOSError: [token]")
