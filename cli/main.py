"""The `tilefolio` command. This module imports next to nothing, to be ready for Ctrl-C at once."""

import os
import signal
import sys

_STOPPING = [getattr(signal, x) for x in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, x)]


def main() -> None:
    received = 0

    def interrupt(number: int, _: object) -> None:
        """Unwind as after Ctrl-C, which deletes the temporary files and keeps the checkpoints."""
        nonlocal received
        first, received = not received, received or number
        if first or number == signal.SIGINT:  # a closing session sends both of the others
            raise KeyboardInterrupt

    def stop_if_interrupted() -> None:
        if received:
            try:
                sys.stdout.flush()
            finally:
                os._exit(128 + received)  # an ordinary exit would wait for every thread

    def unraisable(lost: "sys.UnraisableHookArgs") -> None:
        """Ctrl-C can land in one of the compiler's callbacks, which can't pass an exception on."""
        stop_if_interrupted()
        sys.__unraisablehook__(lost)

    sys.unraisablehook = unraisable
    # A signal that is ignored, as under nohup, stays so.
    before = {
        number: signal.signal(number, interrupt)
        for number in _STOPPING
        if signal.getsignal(number) in (signal.default_int_handler, signal.SIG_DFL)
    }
    try:
        from tilefolio.common.interpreter import tune_process

        tune_process()
        from tilefolio.cli.dispatch import run

        sys.exit(run())
    finally:
        stop_if_interrupted()  # whatever was raised: a C extension turns Ctrl-C into ImportError
        for number, handler in before.items():
            signal.signal(number, handler)
