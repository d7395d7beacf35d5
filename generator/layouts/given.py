"""The options that the user gave, as opposed to defaults. Each must take effect or be refused."""

from collections.abc import Iterable, Mapping

from tilefolio.common.errors import InputError, option
from tilefolio.common.yamlnode import Node


def refusal(key: str, value: object, cause: str) -> InputError:
    """An error about one setting. `value` is an option's, or a file's node with its line."""
    if isinstance(value, Node):
        return value.error(f"'{value.key or key}' {cause}")
    return InputError(f"{option(key)} {cause}")


def refuse_unused(given: Mapping[str, object], keys: Iterable[str], where: str) -> None:
    """Raise if any of these keys was given. `where` goes on from "has no effect".

    A switch that is off asks for nothing, so it passes.
    """
    for key in keys:
        if isinstance(value := given.get(key), Node):
            raise refusal(key, value, f"has no effect {where}. Remove it.")
        if value is not None and value is not False:
            raise refusal(key, value, f"has no effect {where}. Leave it out.")
