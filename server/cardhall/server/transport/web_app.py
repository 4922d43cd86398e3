"""Serves the browser table and the console: the files in web/, which are built from clients/web."""

import gzip
import hashlib
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from cardhall.server.settings import Settings

_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_PAGES = {"index.html": "", "admin.html": "admin"}
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",  # kept, but asked after each time, so that an upgrade shows at once
    "vary": "accept-encoding",
}


class _File:
    """One static file, held in memory."""

    def __init__(self, file: Traversable) -> None:
        self._content = file.read_bytes()
        self._type = _TYPES.get(file.name.rpartition(".")[2], "text/plain")
        self._tag = f'"{hashlib.sha256(self._content).hexdigest()[:20]}"'

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self._content, 6, mtime=0)

    async def serve(self, request: Request) -> Response:
        headers = _HEADERS | {"etag": f"W/{self._tag}"}
        if self._tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self._compressed, 200, headers | {"content-encoding": "gzip"}, self._type)
        return Response(self._content, 200, headers, self._type)


def web_routes(settings: Settings) -> list[Route]:
    """The console's files are those whose names begin with "admin". It shares only the icon."""

    def is_served(name: str) -> bool:
        if name.startswith("admin"):
            return settings.has_console
        return not settings.no_web or (name == "icon.svg" and settings.has_console)

    routes = [
        Route(f"/{_PAGES.get(file.name, file.name)}", _File(file).serve)
        for file in files("cardhall.server").joinpath("web").iterdir()
        if is_served(file.name)
    ]
    return routes + [Route("/admin/", RedirectResponse("../admin"))] * settings.has_console
