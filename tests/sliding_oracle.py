"""A plain judge of assemblies of cubes: it tries every subset of the pieces, a step at a time."""

from itertools import combinations

STEPS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


def moved(cubes, step, times=1):
    return frozenset(tuple(a + times * b for a, b in zip(c, step, strict=True)) for c in cubes)


def free_steps(moving, still, step):
    """How far the cubes can slide, or None if they can leave."""
    reach = max(max(axis) - min(axis) for axis in zip(*moving, *still, strict=True))
    return next((n - 1 for n in range(1, reach + 1) if moved(moving, step, n) & still), None)


def first_split(pieces):
    """The fewest moves until the pieces fall in two, and the two halves. None if they never do."""
    seen, layer, moves = {tuple(pieces)}, [tuple(pieces)], 1
    others = range(1, len(pieces))
    subsets = [each for size in others for each in combinations(others, size)]
    while layer:
        following = []
        for position in layer:
            for subset in subsets:
                halves = [[p for n, p in enumerate(position) if (n in subset) == k] for k in (1, 0)]
                moving, still = (frozenset().union(*half) for half in halves)
                for step in STEPS:
                    if (free := free_steps(moving, still, step)) is None:
                        return moves, halves
                    for times in range(1, free + 1):
                        after = tuple(
                            moved(piece, step, times * (n in subset))
                            for n, piece in enumerate(position)
                        )
                        if after not in seen:
                            seen.add(after)
                            following.append(after)
        layer, moves = following, moves + 1
    return None


def first_level(pieces):
    """The moves to the first split, or None if the pieces don't all come apart."""
    if len(pieces) == 1:
        return 0
    split = first_split(pieces)
    return split[0] if split and None not in map(first_level, split[1]) else None


def pieces_of(catalog, solution):
    cells = [cell.coordinates for cell in catalog.board.cells]
    return {
        each: frozenset(cells[n] for n in catalog.placements[each].cells)
        for each in catalog.solutions[solution]
    }


def replayed(pieces, moves):
    """The parts that are left after the moves. It fails at a collision."""
    parts = [dict(pieces)]
    for move in moves:
        part = next(each for each in parts if move.placements[0] in each)
        moving = frozenset().union(*(part[each] for each in move.placements))
        still = frozenset().union(*part.values()) - moving
        free = free_steps(moving, still, move.direction)
        assert still and move.direction in STEPS
        assert free is None or 0 < move.steps <= free
        if move.steps:
            part |= {
                each: moved(part[each], move.direction, move.steps) for each in move.placements
            }
        else:
            parts.append({each: part.pop(each) for each in move.placements})
    return [set(part) for part in parts]
