"""Where simcord's page differs from Discord in ways that confuse.

This leans on simcord's insides, which is why its version is pinned.
"""

from importlib.resources import files
from typing import Any

from simcord.preview import Preview, _markdown


def adapt(preview: Preview) -> Preview:
    """Before it is entered."""
    _follow_new_messages(preview)
    _add_script(preview)
    _markdown._FIELD_POLICIES["embed_description"]["mentions"] = True  # or the log shows raw ids
    return preview


def _add_script(preview: Preview) -> None:
    serve = preview._server._static

    async def serve_with_script(request: Any) -> Any:  # noqa: ANN401
        response = await serve(request)
        if request.path == "/app.js":
            response.text += files(__package__).joinpath("page.js").read_text("utf-8")
        return response

    preview._server._static = serve_with_script  # type: ignore[method-assign]


def _follow_new_messages(preview: Preview) -> None:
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
