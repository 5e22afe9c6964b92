"""Format 1 to format 2, on plain JSON values. Nothing else in Fracas knows format 1."""

from typing import Any

from bot.model.terms import MAX_NUMBER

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
    """A mover waited on its first square, with the way into the foe's space or to its goal already paid for."""

    def frame(name: str, fields: Json) -> Json:
        return {"stage": name, "state": fields, "needs": needs}

    approach = state.get("squares", [])
    squares, entry = [*approach, *state.get("onward", [])], max(0, len(approach) - 1)
    attempt = state | {"squares": squares, "entry": entry, "prepaid": len(approach)}
    mover = {"actor": state.get("actor", 0), "force": state.get("force", False)}
    walk = mover | {"squares": squares, "until": entry if approach else None, "credit": MAX_NUMBER}
    if stage != "reaction":
        return [frame("walk", walk), frame(stage, attempt)] if approach else [frame(stage, attempt)]

    def chance(foe: int, reaction: str, at: str | None) -> list[object]:
        return [foe, reaction, approach.index(at) if at in approach else 0, True]

    asked, *chances = (chance(*opening) for opening in state["openings"])
    after = state["after_openings"]
    if after == "3.5.tumble.next":
        after, crossed = "3.5.tumble.out", state["target"] if state.get("how", "through") == "through" else 0
        for foe, _, at in state["foes"][state["met"] :]:
            chances.append(chance(foe, "3.5.tumble.through" if foe == crossed else "3.5.tumble.past", at))
        walk |= {"until": None, "crosses": [state["target"]]}
    waiting = [frame("3.5.tumble.out", attempt)] if after == "3.5.tumble.stopped" else []
    walking = frame("walk", walk | {"chances": chances})
    return [*waiting, frame(after, attempt), walking, frame("walk.reaction", mover | {"chance": asked})]
