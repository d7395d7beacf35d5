import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from tilefolio import products, solver
from tilefolio.cli.commands import PuzzleArgument
from tilefolio.cli.progress import running
from tilefolio.common.errors import InputError, option
from tilefolio.common.options import Option, with_defaults
from tilefolio.common.output import Stream, output_format, replacing
from tilefolio.common.tags import tagged
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.solver.analysis.design.options import DesignOptions, OutlineOptions
from tilefolio.solver.options import RunOptions

if TYPE_CHECKING:
    from tilefolio.solver.analysis.design.results import Design, Designs
    from tilefolio.solver.model.family import Subject


def command(
    puzzle: PuzzleArgument,
    *,
    search: DesignOptions,
    outline: OutlineOptions,
    hard: Annotated[bool, Option("", "List first the sets with the fewest solutions.")] = False,
    as_json: Annotated[bool, Option("", "Print JSON, with each design's puzzle.")] = False,
    output: Annotated[Path | None, Option("FILE.yaml", "Write the first design's puzzle.")] = None,
    run: RunOptions,
) -> None:
    """Find a puzzle that meets a goal, or say why there is none.

    It chooses among the puzzle's optional pieces, as in {set: pentominoes, copies: 0-1}, swaps one
    piece, or moves the labels. With --cut it cuts the board into pieces, and PUZZLE may then lack
    its own, or be an SVG, PNG or JPEG picture.
    """
    if output:
        output_format(output, ("yaml", "yml"))
    if hard and search.get("goal") not in (None, "solvable"):
        raise InputError(f"{option('hard')} has no effect with this {option('goal')}.")
    with running(puzzle, **run) as context:
        if "cut" in search:
            refuse_unused(vars(puzzle), ["by_pieces"], f"with {option('cut')}")
            subject = products.load_board(puzzle.argument, member=puzzle.member, **outline)
        else:
            refuse_unused(outline, outline, f"without {option('cut')}")
            subject = puzzle.puzzle
        designs = solver.design(subject, **search, context=context)
    best = designs.best[:: -1 if hard else 1][: with_defaults(DesignOptions, search)["top"]]
    print(_json(designs, best) if as_json else "\n".join(_lines(subject, designs, best)))
    if not output:
        return
    if not best:
        more = "" if designs.complete else f" A longer {option('seconds')} may find one."
        raise InputError(f"was not written, since no design meets the goal.{more}", output)
    solver.convert(best[0].puzzle, Stream(data := io.BytesIO(), "yaml"))
    with replacing(output) as stream:
        stream.write(tagged(data.getvalue(), "yaml"))
    if not as_json:
        print(f"Wrote {output}")


def _lines(subject: "Subject", designs: "Designs", best: "tuple[Design, ...]") -> Iterator[str]:
    from tilefolio.catalog.notation import notation_of
    from tilefolio.solver.analysis.design.report import DesignReport
    from tilefolio.solver.analysis.design.variants import largest_member
    from tilefolio.solver.puzzlefile.sketches import board_picture

    report = DesignReport(subject, designs)
    yield from filter(None, [report.given, report.headline])
    yield from (f"Ruled out: {line}" for line in report.hopeless)
    yield from (f"To mend it, {each.change}: {report.remedy(each)}." for each in designs.remedies)
    if designs.misses:
        yield "The nearest misses:"
    for each in best or designs.misses:
        yield f"{report.title(each)}: {report.merits(each)}"
    if (shown := best or designs.misses) and shown[0].change and designs.vary == "labels":
        yield "\n".join(["", *board_picture(shown[0].puzzle.whole), ""])
    if best and designs.vary == "cut":
        catalog = solver.solve(largest_member(best[0].puzzle), limit=1, apart=False)
        yield f"\n{notation_of(catalog).text(catalog.solutions[0])}\n"


def _json(designs: "Designs", best: "tuple[Design, ...]") -> str:
    def plain(design: "Design") -> dict[str, Any]:
        failures = [each._asdict() for each in design.failures]
        return vars(design) | {"puzzle": design.puzzle.definition, "failures": failures}

    fields = vars(designs) | {
        "met": len(designs.best),
        "best": list(map(plain, best)),
        "misses": list(map(plain, designs.misses)),
        "given": designs.given and plain(designs.given),
        "hopeless": [each._asdict() for each in designs.hopeless],
        "remedies": [x._asdict() | {"puzzle": x.puzzle.definition} for x in designs.remedies],
    }
    return json.dumps(fields, ensure_ascii=False)
