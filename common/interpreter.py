"""Settings for a Python process that is ours alone, as a command's is. A library sets none."""

import atexit
import gc
import os


def tune_process() -> None:
    """Spare the process work that it doesn't need. Call it before NumPy is imported."""
    # Our matrices are tiny, and the threads of NumPy's BLAS spin on other cores when it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Modules, tables and drawings are many objects, and next to none are garbage in cycles.
    gc.set_threshold(100_000, 2, 10)
    atexit.register(gc.freeze)  # the system frees them all at once
