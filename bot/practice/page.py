"""Serves simcord's page with page.js and page.css added, by passing each request on to it."""

import contextlib
from collections.abc import AsyncIterator
from importlib.resources import files

from aiohttp import ClientConnectionError, ClientSession, web
from yarl import URL

MOST_UPLOADED = 32 * 2**20
_ADDED = {"/app.js": "page.js", "/preview.css": "page.css"}
_OF_ONE_CONNECTION = ("connection", "content-length", "content-encoding", "transfer-encoding")


@contextlib.asynccontextmanager
async def with_script(address: str) -> AsyncIterator[str]:
    """Takes the address of simcord's page, and gives the one to open instead."""
    behind = URL(address)
    added = {path: files(__package__).joinpath(name).read_bytes() for path, name in _ADDED.items()}

    async def pass_on(request: web.Request) -> web.Response:
        headers = {name: value for name, value in request.headers.items() if name.lower() not in _OF_ONE_CONNECTION}
        for name, value in headers.items():
            # Only the port changes, so simcord still refuses another site's requests.
            if name.lower() in ("host", "origin") and value.endswith(f":{port}"):
                headers[name] = f"{value.rpartition(':')[0]}:{behind.port}"
        url = behind.with_path(request.path).with_query(request.query)
        try:
            async with session.request(request.method, url, headers=headers, data=await request.read()) as answer:
                body = await answer.read()
        except ClientConnectionError as error:
            raise web.HTTPGone(text="The practice table has closed.") from error
        kept = {name: value for name, value in answer.headers.items() if name.lower() not in _OF_ONE_CONNECTION}
        return web.Response(status=answer.status, headers=kept, body=body + added.get(url.path, b""))

    app = web.Application(client_max_size=MOST_UPLOADED)
    app.router.add_route("*", "/{path:.*}", pass_on)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    async with ClientSession() as session:
        try:
            await web.TCPSite(runner, behind.host, 0).start()
            port = runner.addresses[0][1]
            yield str(behind.with_port(port))
        finally:
            await runner.cleanup()
