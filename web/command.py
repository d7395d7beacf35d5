"""The `serve` command, declared as those in cli/commands/ are."""

from typing import Annotated

from tilefolio.common.options import Option


def command(
    puzzle: Annotated[
        str | None,
        Option(
            "PUZZLE|FOLDER",
            "A bundled name, a puzzle file or a catalog file to open, or a folder to use as the "
            "library. By default the library is in your data folder.",
        ),
    ] = None,
    *,
    port: Annotated[
        int | None, Option("N", "Default: 8642, or a free one if that is in use.", least=0)
    ] = None,
    no_browser: Annotated[bool, Option("", "Only print the address.")] = False,
) -> None:
    """Draw, solve, play and print puzzles in a browser, on this computer alone."""
    import os
    import threading
    import webbrowser
    from pathlib import Path

    from tilefolio.solver.puzzlefile.loading import bundled_names
    from tilefolio.web.server import Server

    # A bundled name means that puzzle even beside a folder so named, which is then ./NAME.
    is_folder = puzzle and (os.path.isdir(puzzle) or puzzle.endswith(("/", os.sep)))  # noqa: PTH112
    if puzzle and is_folder and puzzle not in bundled_names():
        server = Server(None, port, Path(puzzle))
    else:
        server = Server(puzzle, port)
    print(server.address, "Open this address in a browser. Ctrl-C stops.", sep="\n", flush=True)
    if not no_browser:  # a text browser would not return
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.serve_forever()
