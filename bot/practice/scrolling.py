"""Keeping the newest message in view. This leans on simcord's insides, which is why its version is pinned."""

from typing import Any

from simcord.preview import Preview


def follow_new_messages(preview: Preview) -> None:
    """Left alone, the page stays put after a command picked from its list, and the answer is out of sight."""
    publish = preview._publish
    newest_shown: dict[str, int | None] = {}

    def publish_following(page: Any, **details: Any) -> None:  # noqa: ANN401
        messages = preview.env.backend.messages.get(page.channel_id, {}).values()
        newest = max((message.id for message in messages if message.visible_to(page.viewer.id)), default=None)
        if newest_shown.setdefault(page.id, newest) != newest:
            newest_shown[page.id] = page.target_id = page.window_end_id = newest
        publish(page, **details)

    preview._publish = publish_following  # type: ignore[method-assign]
