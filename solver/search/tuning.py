"""The thresholds by which the planner chooses a kernel and splits a search."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """They decide the speed, and which solutions a limit finds first, but never a count.

    Work is measured in nodes, never by the clock, so that a plan is the same on any machine.
    """

    trial_nodes: int = 2_000_000  # of a depth-first trial: about a twentieth of a second
    parts: int = 600  # into which a long depth-first search is split
    jobs: int = 64  # with far fewer cases than this, each is shared between several jobs
    long_nodes: int = 100_000_000  # a count that repays planning it breadth first: about a second
    part_nodes: int = 1_000_000  # a part of such a count that repays setting that kernel up
    # What an edge of the graph of fronts costs. A graph that is given up wastes little.
    nodes_an_edge: float = 16
    nodes_a_solution: int = 10_000  # beyond which a sweep speeds a listing up
    # In a big set with no more rows, the depth-first search has a try before the beam search.
    quick_rows: int = 8_000
    beam_rounds: int = 32  # after which the depth-first search takes turns with the beam search
    beam_work: int = 400_000_000  # about 5 s, after which measuring the pieces' hardness pays


USUAL_TUNING = Tuning()
