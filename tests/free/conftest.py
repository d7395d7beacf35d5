import pytest
import shapely
import yaml

from tilefolio.solver import parse_puzzle


@pytest.fixture
def free():
    """free(board, pieces, **keys) is a puzzle on no grid."""

    def puzzle(board, pieces="tangram", **keys):
        definition = {"grid": "free", "board": board, "pieces": pieces, **keys}
        return parse_puzzle(yaml.safe_dump(definition, sort_keys=False))

    return puzzle


@pytest.fixture(scope="session")
def tilings():
    """tilings(catalog) is each solution as a list of (piece, Shapely polygon), from the paths."""
    from tilefolio.catalog.path import flattened, parse_path

    def listed(catalog):
        def laid(placement):
            glyph = catalog.glyphs[placement.glyph]
            polygon = shapely.Polygon(flattened(parse_path(glyph.path)[0]))
            return glyph.piece, shapely.affinity.translate(polygon, *placement.at)

        placed = list(map(laid, catalog.placements))
        return [[placed[each] for each in solution] for solution in catalog.solutions]

    return listed
