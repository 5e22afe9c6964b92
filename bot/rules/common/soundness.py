"""Checking content that comes as records: every name in it is registered, and its dice can be rolled."""

from msgspec import Struct

from bot import dice
from bot.engine.situation import read_predicate, read_quantity
from bot.errors import Refusal
from bot.model.abilities import Call, Choose
from bot.rules.common.steps import PROCEDURES

MOST_DEPTH = 40  # records inside records
_DICE = ("dice", "per_slot")


def check_content(record: object, depth: int = 0) -> None:
    """Takes a sheet, a creature, or any record that they hold. It raises a Refusal that names the fault."""
    if depth > MOST_DEPTH:
        raise Refusal("Its abilities are nested too deeply.")
    if isinstance(record, Struct):
        _check_own_fields(record)
        parts = [getattr(record, name) for name in record.__struct_fields__]
    else:
        parts = [*record.values()] if isinstance(record, dict) else [*record] if isinstance(record, tuple) else []
    for part in parts:
        if part and not isinstance(part, str | int):
            check_content(part, depth + isinstance(record, Struct))


def _check_own_fields(record: Struct) -> None:
    for text in getattr(record, "when", ()):
        read_predicate(text)
    for text in getattr(record, "plus", ()):
        read_quantity(text)
    for name in _DICE:
        if isinstance(expression := getattr(record, name, None), str) and expression:
            dice.checked(expression)
    if isinstance(record, Call) and record.procedure not in PROCEDURES:
        raise Refusal(f'"{record.procedure}" is not a procedure that Fracas knows.')
    if isinstance(record, Choose) and not record.options:
        raise Refusal("One of its choices has no options.")
