"""Whatever is imported is refused in a short message, or gives creatures that can be stored."""

import json
from pathlib import Path

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.importing.reading import read
from bot.model.stats import Stats
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.first.vocabulary import VOCABULARY as FIRST
from bot.rules.third.vocabulary import VOCABULARY as THIRD

FILES = sorted(Path(__file__).with_name("samples").iterdir())
RULES = {"third-edition": THIRD, "first-edition": FIRST}
TEXTS = [(path.read_text(encoding="utf-8"), RULES.get(path.stem, FIFTH)) for path in FILES if path.suffix != ".json"]
TEXTS.append(('name;hp;cr;saves;count;attacks\nAbel;9;1/2;Dex +1;2;"bite +1 1d4; claw +1 1"', FIFTH))
DOCUMENTS = [path.read_text(encoding="utf-8") for path in FILES if path.suffix == ".json"]

quickly = settings(derandomize=True, max_examples=200, deadline=None, database=None)
scraps = st.text(max_size=6) | st.text('0123456789d+-(),;:./"\n ', max_size=6)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | scraps,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "name", "x"]), inner),
    max_leaves=3,
)


def check(content, words):
    try:
        imported = read(content, words)
        said = imported.left_out
        assert msgspec.json.decode(msgspec.json.encode(imported.creatures), type=list[Stats]) == imported.creatures
    except Refusal as refusal:
        said = [str(refusal)]
    assert all(0 < len(line) < 1000 for line in said)


@quickly
@given(st.text() | st.binary(), st.sampled_from([FIFTH, THIRD, FIRST]))
def test_any_text_or_bytes(content, words):
    check(content, words)


@quickly
@given(st.sampled_from(TEXTS), st.lists(st.tuples(st.integers(0, 800), st.integers(0, 30), scraps), max_size=4))
def test_damaged_text(sample, edits):
    text, words = sample
    for position, length, scrap in edits:
        at = position % (len(text) + 1)
        text = text[:at] + scrap + text[at + length :]
    check(text, words)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@quickly
@given(st.sampled_from(DOCUMENTS), st.lists(st.tuples(st.integers(0, 200), values), max_size=3))
def test_json_with_any_value_anywhere(text, edits):
    document = json.loads(text)
    for position, value in edits:
        holders = list(places(document))
        holder, key = holders[position % len(holders)]
        holder[key] = value
    check(json.dumps(document), FIFTH)
