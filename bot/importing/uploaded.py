"""One call for a worker process: an upload is either an exported fight or a file of creatures."""

from collections.abc import Mapping

from bot import importing
from bot.errors import Refusal
from bot.model.encounter import Encounter
from bot.model.export import read_export
from bot.model.stats import Stats
from bot.rules import VOCABULARIES
from bot.rules.common.soundness import check_content


def read_upload(content: bytes | str, rules: str, kept: Mapping[str, Stats]) -> Encounter | importing.Imported:
    if not importing.is_pdf(content):
        text = content if isinstance(content, str) else importing.decode(content)
        if fight := read_export(text, VOCABULARIES):
            _check_abilities(fight)
            return fight
    return importing.survey(content, VOCABULARIES[rules], kept)


def _check_abilities(fight: Encounter) -> None:
    for creature in fight:
        try:
            check_content(creature)
        except Refusal as refusal:
            raise Refusal(f"This export is damaged, so nothing was imported. {creature.name}: {refusal}") from None
