"""The settings of the job that this thread is doing, for code too deep to be handed its `Context`.

This is the project's only context variable. `with context:` sets where warnings go, and the blocks
`confined` and `speaking` narrow the same scope further.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

from tilefolio.common.locales import Language


class Scope(NamedTuple):
    warning: Callable[[Any], None] | None = None  # receives each InputWarning
    folder: Path | None = None  # the only one in which users may name files
    beside: Path | None = None  # the folder of the puzzle file that is being read, for its pictures
    language: Language = Language()
    outer: "Scope | None" = None  # the scope that applies again when this one is left


_OUTERMOST = Scope()
_scope: ContextVar[Scope] = ContextVar("scope", default=_OUTERMOST)
current = _scope.get


def enter(**changes: Any) -> None:
    """Change some settings for this thread, until `leave`."""
    _scope.set(current()._replace(**changes, outer=current()))


def leave() -> None:
    _scope.set(current().outer or _OUTERMOST)


@contextmanager
def changed(**changes: Any) -> Iterator[None]:
    enter(**changes)
    try:
        yield
    finally:
        leave()
