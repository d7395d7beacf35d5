"""The calls that the page makes, by name. tools/webtypes.py declares them for TypeScript.

A call is a function of a job and, if it needs one, a request, whose annotation checks the JSON.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, get_type_hints

import msgspec

from tilefolio.common.errors import InputError
from tilefolio.products.screen.figures import DrawnFigure
from tilefolio.web.calls import (
    dealing,
    designing,
    draw,
    gallery,
    library,
    making,
    marking,
    playing,
    pushing,
    solutions,
    start,
)
from tilefolio.web.jobs import CallJob, JobProgress
from tilefolio.web.uploads import Opened


class Call(NamedTuple):
    function: Callable[..., Any]
    quick: bool = False  # it makes no search
    early: Any = None  # the type of what it sends ahead of its result

    def answer(self, job: CallJob, body: bytes) -> Any:
        if not (kind := get_type_hints(self.function).get("request")):
            return self.function(job)
        try:
            request = msgspec.json.decode(body, type=kind)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise InputError(f"the request can't be read: {error}") from None
        return self.function(job, request)


_CALLS = [
    Call(start.grids, quick=True),
    Call(start.bundled, quick=True),
    Call(start.blank, quick=True),
    Call(library.session, quick=True),
    Call(library.entries, quick=True),
    Call(library.load, quick=True),
    Call(library.create, quick=True),
    Call(library.save, quick=True),
    Call(library.remember, quick=True),
    Call(library.rename, quick=True),
    Call(library.duplicate, quick=True),
    Call(library.discard, quick=True),
    Call(library.restore, quick=True),
    Call(library.thumbnail, early=DrawnFigure),
    Call(gallery.gallery, early=list[gallery.Card]),
    Call(draw.read, quick=True),
    Call(draw.write, quick=True),
    Call(draw.paper, quick=True),
    Call(draw.sized, quick=True),
    Call(draw.palette),
    Call(draw.fixing),
    Call(marking.marks, quick=True),
    Call(pushing.spread, early=pushing.Spread),
    Call(pushing.push, quick=True),
    Call(solutions.answer, early=DrawnFigure),
    Call(solutions.family, early=solutions.FamilyOverview),
    Call(solutions.solutions),
    Call(solutions.assembly),
    Call(solutions.built),
    Call(playing.kit),
    Call(playing.judge),
    Call(playing.challenge),
    Call(dealing.kinds, quick=True),
    Call(dealing.deal),
    Call(designing.designer, quick=True),
    Call(designing.design, early=designing.DesignSheet),
    Call(making.products, quick=True),
    Call(making.make, early=making.FormNews),
]
CALLS = {each.function.__name__: each for each in _CALLS}
OTHER_REPLIES = (JobProgress, Opened)  # types that the page gets in other ways
