"""The commands that are no products. Each file is the command of its name.

Its function `command` declares how it is called:

- The docstring is the help.
- A parameter before `*` is an argument, and one after it a flag: `Annotated[int, Option(...)]`.
- A parameter whose type is a TypedDict of options (common/options.py) adds all their flags, and
  receives those that were given. A tuple WITHOUT in the file names any to leave out.
- A `PuzzleArgument` adds the flags that pick a member, and receives them all as a `PuzzleSource`.
- A flag of type Path is an output, which is held to the rule in products/overwriting.py.

Heavy imports go inside the function, to keep --help quick.
"""

from typing import Annotated

from tilefolio.products.source import PUZZLE, PuzzleSource

PuzzleArgument = Annotated[PuzzleSource, PUZZLE]
