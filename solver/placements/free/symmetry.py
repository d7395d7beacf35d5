"""The symmetries of a puzzle on no grid."""

from dataclasses import dataclass

from tilefolio.solver.grids.free.regions import RigidMotion, congruences, faces, reflected
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.placements.cases import Copies, mirrorable_copies


@dataclass(frozen=True)
class Symmetries:
    """The motions that keep the board and the fixed pieces, the identity first."""

    full: tuple[RigidMotion, ...]  # under which every solution has an image
    partial: tuple[RigidMotion, ...]  # mirrors under which only some have
    twins: tuple[int, ...]  # the piece that is each piece's mirror image, or -1
    mirrorable: Copies | None  # the pieces of the solutions that the partial ones apply to


def symmetries_of(puzzle: FreePuzzle) -> Symmetries:
    number = {
        face: index
        for index, piece in enumerate(puzzle.pieces)
        for face in faces(piece.shape, piece.flip)
    }
    twins = tuple(
        index if piece.flip else number.get(min(faces((reflected(piece.shape[0]),), False)), -1)
        for index, piece in enumerate(puzzle.pieces)
    )
    fixed = {each.shape for each in puzzle.fixed}
    motions = tuple(
        motion
        for motion in congruences(puzzle.board, puzzle.board)
        if set(map(motion.region, fixed)) == fixed
    )
    copies = tuple((piece.fewest, piece.most) for piece in puzzle.pieces)
    both = mirrorable_copies(copies, twins)
    full = tuple(motion for motion in motions if not motion.mirrors or both == copies)
    partial = motions[len(full) :] if both else ()
    return Symmetries(full, partial, twins, both if partial else None)
