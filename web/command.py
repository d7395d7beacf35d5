"""The `serve` command, which the command line finds through an entry point."""

from typing import Annotated

from tilefolio.common.options import Option


def command(
    puzzle: Annotated[
        str | None, Option("PUZZLE", "A bundled name, a puzzle file or a catalog file to open.")
    ] = None,
    *,
    port: Annotated[
        int | None, Option("N", "Default: 8642, or a free one if that is in use.", least=0)
    ] = None,
    no_browser: Annotated[bool, Option("", "Only print the address.")] = False,
) -> None:
    """Draw, solve, play and print puzzles in a browser, on this computer alone."""
    import threading
    import webbrowser

    from tilefolio.web.serving import Server
    from tilefolio.web.uploads import editable

    if puzzle:
        editable(puzzle)  # a wrong name is reported here, and not in the browser
    server = Server(puzzle, port)
    print(server.address, "Open this address in a browser. Ctrl-C stops.", sep="\n", flush=True)
    if not no_browser:  # a text browser would not return
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.serve_forever()
