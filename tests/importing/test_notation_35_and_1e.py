from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.importing.statblocks import notation_1e, notation_35
from bot.importing.statblocks.notation_35_and_1e import MAX_LINE
from bot.sheets.mapping import KEYS

LEAST = {"name": "Lump", "hit dice": "2d8", "armor class": "7"}
PIECES = (
    *"012٣½d+-–—/()[],;.*\"'x×",
    *("12", "99999999999", "1d6", "2-8", "//", "hp", "ft"),
    *(" ", " ", " and ", " or ", " plus ", " to ", " with ", " melee", " ranged", " touch", "bite", "2 claws", "fly "),
    *("Bite +4 melee (", "2 claws (", "/19-20", "immunity to ", "resistance to ", "fire", "DR 5/", "Large ", "Spot "),
)
TEXTS = st.one_of(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.text(max_size=30))
notations = pytest.mark.parametrize("notation", [notation_35, notation_1e], ids=["3.5", "1e"])


@notations
@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(data=st.data())
def test_any_text_is_translated_or_refused(notation, data):
    block = LEAST | data.draw(st.dictionaries(st.sampled_from(notation.LABELS), TEXTS, max_size=3))
    with suppress(Refusal):
        fields, notes = notation.translate(block)
        assert {"name", "hp", "ac"} <= fields.keys() <= set(KEYS)
        assert all(isinstance(text, str) for text in (*fields.values(), *notes))


@notations
@pytest.mark.parametrize(("label", "named"), [("name", "name"), ("hit dice", "hit dice"), ("armor class", "r class")])
def test_a_missing_line_is_named(notation, label, named):
    with pytest.raises(Refusal, match=f"has no .*{named}"):
        notation.translate(LEAST | {label: " "})


@notations
def test_an_overlong_line_is_refused(notation):
    with pytest.raises(Refusal, match=f"{MAX_LINE:,} characters"):
        notation.translate(LEAST | {"attacks": "a" * (MAX_LINE + 1)})
