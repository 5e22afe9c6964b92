"""Format 1 to format 2, on plain JSON values. Nothing else in Fracas knows format 1."""

from typing import Any

Json = dict[str, Any]


def upgrade_patch(patch: Json) -> Json:
    """A snapshot, or either direction of a change."""
    patch = {**patch}
    for part in patch.keys() & {"creatures", "edits"}:
        patch[part] = {key: fields and _creature(fields) for key, fields in patch[part].items()}
    return _with_questions(patch)


def upgrade_export(document: Json) -> Json:
    creatures = [_creature(fields) for fields in document.get("creatures", [])]
    return _with_questions(document | {"creatures": creatures})


def _creature(fields: Json) -> Json:
    return {**fields}


def _with_questions(holder: Json) -> Json:
    return holder
