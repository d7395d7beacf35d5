"""The routes, all under the token."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import pymupdf_fonts
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from tilefolio.common.errors import InputError
from tilefolio.web.calls import CALLS
from tilefolio.web.guard import Guard
from tilefolio.web.jobs import Jobs
from tilefolio.web.previews import page_image
from tilefolio.web.uploads import uploaded

MOST_REQUEST_BYTES = 4_000_000
MOST_UPLOAD_BYTES = 30_000_000
_FONTS = {"regular": "notos", "bold": "notosbo", "mono": "fimo"}  # as on the printed pages
_GONE = "This file is no longer kept. Make it again."


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    try:
        async for part in request.stream():
            body += part
            if len(body) > most:
                raise HTTPException(413, f"This is too large: the limit is {most // 10**6} MB.")
    except ClientDisconnect:
        raise HTTPException(400) from None
    return bytes(body)


def _font(request: Request) -> Response:
    if not (code := _FONTS.get(request.path_params["style"])):
        raise HTTPException(404)
    headers = {"cache-control": "max-age=86400"}
    return Response(pymupdf_fonts.myfont(code), headers=headers, media_type="font/ttf")


def application(jobs: Jobs, port: int, token: str) -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise

    async def call(request: Request) -> Response:
        if not (found := CALLS.get(request.path_params["name"])):
            raise HTTPException(404, "There is no such call.")
        body = await _body(request, MOST_REQUEST_BYTES)
        return jobs.response(lambda job: found.answer(job, body), found.quick)

    async def upload(request: Request) -> Response:
        asked, body = request.query_params, await _body(request, MOST_UPLOAD_BYTES)
        name, problem, as_is = asked.get("name", ""), asked.get("problem", ""), "as-is" in asked
        return jobs.response(lambda job: uploaded(job.library, name, body, problem, as_is), True)

    def library_file(request: Request) -> Response:
        try:
            path = jobs.library.path(request.path_params["name"])
        except InputError as error:
            raise HTTPException(404, str(error)) from None
        headers = {"cache-control": "no-store"}
        return FileResponse(path, 200, headers, "application/octet-stream", filename=path.name)

    def made_file(request: Request) -> Path:
        """The request's words are only compared with the files' names, and never joined."""
        asked = request.path_params
        folder = jobs.shelf.folder(asked["key"])
        for path in folder.glob("*/*") if folder else ():
            if (path.parent.name, path.name) == (asked["part"], asked["name"]):
                return path
        raise HTTPException(404, _GONE)

    def download(request: Request) -> Response:
        path = made_file(request)
        return FileResponse(path, filename=path.name, media_type="application/octet-stream")

    def page(request: Request) -> Response:
        large = "large" in request.query_params
        if not (image := page_image(made_file(request), request.path_params["page"], large)):
            raise HTTPException(404, "There is no such page.")
        return Response(image, media_type="image/png")

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        jobs.shelf.clear()

    # The game's files lie among the app's own, so that each imports the other by a relative path.
    own, game = Path(__file__).with_name("static"), "tilefolio.generator.play"
    static = StaticFiles(directory=own, packages=[(game, "static")], html=True)
    routes = [
        Route("/api/{name}", call, methods=["POST"]),
        Route("/upload", upload, methods=["POST"]),
        Route("/library/{name}", library_file),
        Route("/fonts/{style}", _font),
        Route("/made/{key}/{part}/{name}", download),
        Route("/made/{key}/{part}/{name}/{page:int}", page),
        Mount("/", static),
    ]
    app = Starlette(routes=[Mount(f"/{token}", routes=routes)], lifespan=lifespan)
    return Guard(app, port, token)
