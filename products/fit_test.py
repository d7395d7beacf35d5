"""The rule that laser kits and models share: either a puzzle, or the fit test."""

from tilefolio.common.errors import InputError, option
from tilefolio.common.options import declared
from tilefolio.products.product import ProductRequest


def wants_fit_test(job: ProductRequest, its_options: type, verb: str) -> bool:
    """Whether the fit test is asked for. It takes only `its_options`, and no puzzle."""
    if not job.options.get("fit_test"):
        if not job.source:
            raise InputError(f"name a PUZZLE to {verb}, or ask for {option('fit_test')}.")
        return False
    allowed = {"fit_test", "preview", *declared(its_options)}
    others = (option(name) for name in job.options if name not in allowed)
    if extra := job.source or next(others, ""):
        raise InputError(f"the fit test is the same for every kit. Leave out {extra}.")
    return True
