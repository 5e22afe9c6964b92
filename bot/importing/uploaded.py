"""The calls for a thread or a worker process. They load the readers, which a bot that imports nothing never needs."""

from collections.abc import Mapping

from bot.errors import Refusal
from bot.importing.results import Imported
from bot.model.encounter import Encounter
from bot.model.export import read_export
from bot.model.stats import Stats
from bot.rules import VOCABULARIES
from bot.rules.common.soundness import check_content


def read_upload(content: bytes | str, rules: str, kept: Mapping[str, Stats]) -> Encounter | Imported:
    """An upload is either an exported fight or a file of creatures."""
    from bot.importing.reading import decode, is_pdf

    if not is_pdf(content):
        text = content if isinstance(content, str) else decode(content)
        if fight := read_export(text, VOCABULARIES):
            _check_abilities(fight)
            return fight
    return read_creatures(content, rules, kept)


def read_creatures(content: bytes | str, rules: str, kept: Mapping[str, Stats] | None = None) -> Imported:
    from bot.importing.reading import survey

    return survey(content, VOCABULARIES[rules], kept)


def _check_abilities(fight: Encounter) -> None:
    for creature in fight:
        try:
            check_content(creature)
        except Refusal as refusal:
            raise Refusal(f"This export is damaged, so nothing was imported. {creature.name}: {refusal}") from None
