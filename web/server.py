"""Starting and stopping the server."""

import errno
import secrets
import socket
import threading
from contextlib import suppress
from pathlib import Path
from types import FrameType

import uvicorn

from tilefolio import solver
from tilefolio.common.errors import InputError, option
from tilefolio.web.app import application
from tilefolio.web.jobs import Jobs
from tilefolio.web.library import Library, default_folder
from tilefolio.web.uploads import add_puzzle

# A browser holds unsent changes by port, so the port is the same each time that it can be.
USUAL_PORT = 8642
_LOOPBACK = "127.0.0.1"


def _listening(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, USUAL_PORT))
    if port and port > 65535:
        raise InputError(f"{option('port')} must be at most 65535.")
    try:
        return socket.create_server((_LOOPBACK, port or 0))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "can't be opened"
        raise InputError(f"port {port} {cause}. Choose another with {option('port')}.") from None


def _warm_up() -> None:
    """Load the compiled search while the browser starts."""
    solver.count(solver.parse_puzzle("board: 3x20\npieces: pentominoes"))


class Server(uvicorn.Server):
    """Listens at `address` once it is made, and answers during `serve_forever`."""

    def __init__(
        self, puzzle: str | None = None, port: int | None = None, folder: Path | None = None
    ) -> None:
        library = Library(folder or default_folder())
        first = add_puzzle(library, puzzle) if puzzle else None
        self.socket = _listening(port)
        # Without this, each line of an answer could wait 40 ms for the one before it.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = self.socket.getsockname()[1], secrets.token_urlsafe(18)
        self.address = f"http://{_LOOPBACK}:{port}/{token}/"
        self.jobs = Jobs(library, first)
        config = uvicorn.Config(
            application(self.jobs, port, token),
            ws="none",
            log_level="warning",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def serve_forever(self) -> None:
        threading.Thread(target=_warm_up, daemon=True).start()
        try:
            self.run([self.socket])
        finally:
            self.jobs.shelf.clear()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.jobs.cancel_all()
        super().handle_exit(sig, frame)
