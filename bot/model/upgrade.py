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
    return {"usage" if key == "deeds" else key: value for key, value in fields.items()}


def _with_questions(holder: Json) -> Json:
    return holder | {"questions": [*map(_question, holder["questions"])]} if holder.get("questions") else holder


def _question(question: Json) -> Json:
    """Format 1 held one stage, with its state as `move`."""
    kept = {key: value for key, value in question.items() if key not in ("manoeuvre", "stage", "move", "needs")}
    return kept | {"frames": _frames(question["stage"], question["move"], question["needs"])}


def _frames(stage: str, state: Json, needs: list[int]) -> list[Json]:
    frames = [{"stage": stage, "state": state, "needs": needs}]
    if stage == "reaction":
        after = {"stage": state["after_openings"], "state": state, "needs": needs}
        return [after, *frames]
    return frames
