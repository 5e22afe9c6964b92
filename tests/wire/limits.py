"""What Discord would refuse in a message or a command."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


def walk_components(components: list[Json] | None) -> Iterator[Json]:
    for component in components or []:
        yield component
        yield from walk_components(component.get("components"))
        yield from walk_components([component[k] for k in ("accessory", "component") if k in component])


def embed_texts(embed: Json) -> Iterator[tuple[str, int]]:
    """Each text of an embed with Discord's limit for it."""
    yield embed.get("title") or "", 256
    yield embed.get("description") or "", 4096
    yield (embed.get("author") or {}).get("name", ""), 256
    for item in embed.get("fields") or []:
        yield item["name"], 256
        yield item["value"], 1024
    yield (embed.get("footer") or {}).get("text", ""), 2048


def limit_faults(body: Json) -> Iterator[str]:
    embeds = body.get("embeds") or []
    texts = [pair for embed in embeds for pair in embed_texts(embed)]
    yield from (f"embed text of {len(t)} characters (limit {n})" for t, n in texts if len(t) > n)
    if sum(len(text) for text, _ in texts) > 6000:
        yield "embeds over 6000 characters in all"
    if len(embeds) > 10 or any(len(embed.get("fields") or []) > 25 for embed in embeds):
        yield "over 10 embeds or 25 fields"
    if len(body.get("content") or "") > 2000:
        yield "content over 2000 characters"
    parts = list(walk_components(body.get("components")))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    if len(ids) != len(set(ids)) or any(len(custom_id) > 100 for custom_id in ids):
        yield "a custom_id repeated or over 100 characters"
    if any(part["type"] == 2 and len(part.get("label") or "") > 80 for part in parts):
        yield "button label over 80 characters"
    rows = [part for part in parts if part["type"] == 1]
    if any(len(row["components"]) > 5 for row in rows) or (embeds and len(rows) > 5):
        yield "over 5 buttons in a row or 5 rows"
    if any(len(part.get("options") or []) > 25 for part in parts):
        yield "over 25 select options"
    choices = body.get("choices") or []
    if len(choices) > 25 or any(not 1 <= len(c["name"]) <= 100 or len(str(c["value"])) > 100 for c in choices):
        yield "over 25 choices, or a choice empty or over 100 characters"


def command_texts(node: Json) -> Iterator[str]:
    yield from (str(node.get(key, "")) for key in ("name", "description", "value"))
    for child in node.get("options") or node.get("choices") or []:
        yield from command_texts(child)


def command_faults(node: Json) -> Iterator[str]:
    children = node.get("options") or node.get("choices") or []
    if len(children) > 25 or len(node.get("description", "")) > 100 or sum(map(len, command_texts(node))) > 8000:
        yield f"{node['name']}: over 25 options or choices, 100 characters of description or 8000 in all"
    for child in children:
        yield from command_faults(child)
