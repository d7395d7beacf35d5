"""Runs functions as machine code, and keeps that code on disk.

Numba compiles a function once (compiler.py). Later runs load the object code through llvmlite
alone, because importing Numba takes many times longer than a small search. A compiled function
takes integers, C-contiguous arrays, named tuples of both, and None, and is compiled anew for each
mix of types. It can't allocate or raise, and it runs without the GIL.

With a Numba whose internals have changed, each run compiles the function in the ordinary way.
"""

import ctypes
import hashlib
import os
import struct
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numpy as np
from llvmlite import binding as llvm

Function = TypeVar("Function", bound=Callable[..., Any])

_ENTRY = "entry"  # the symbol of `int64 entry(int64 *words)`, which reads what `_flatten` wrote
_FOLDER = Path(__file__).parent
# Any file here may be inlined or hold a constant. It is read now, so that an upgrade during a
# run can't file old code under the new source.
_SOURCE = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(_FOLDER.glob("*.py"))))).digest()
_LOADING = threading.Lock()
_buffer: Callable[[Any], ctypes.c_char] = ctypes.c_char.from_buffer


def inlined(function: Function) -> Function:
    """Mark a function that compiled functions call."""
    function.__dict__["inlined"] = True
    return function


def compiled(function: Function) -> Function:
    """Run a function as machine code. It returns an integer, whatever its annotation says."""
    versions: dict[tuple[object, ...], Callable[[bytes, tuple[Any, ...]], int]] = {}

    @wraps(function)
    def call(*arguments: Any) -> int:
        words: list[int] = []
        kinds: list[object] = []
        _flatten(arguments, words, kinds)
        if (signature := tuple(kinds)) not in versions:
            with _LOADING:
                if signature not in versions:
                    versions[signature] = _runner(function, arguments, signature)
        return versions[signature](struct.pack(f"{len(words)}q", *words), arguments)

    return cast(Function, call)


def _runner(
    function: Callable[..., Any], arguments: tuple[Any, ...], signature: object
) -> Callable[[bytes, tuple[Any, ...]], int]:
    """A call of the compiled function, which takes its arguments both flattened and as they are."""
    try:
        entry = _load(_code(function, arguments, signature))
    except Exception:  # a newer Numba or llvmlite may have changed anything that this relies on
        from .translation import dispatcher_of

        ordinary = dispatcher_of(function, arguments, nogil=True)
        return lambda _, values: int(ordinary(*values))
    return lambda words, _: entry(words)


def _flatten(values: Iterable[Any], words: list[int], kinds: list[object]) -> None:
    """An integer is one word. An array is its address and then its shape."""
    for value in values:
        if isinstance(value, np.ndarray):
            if not value.flags.c_contiguous:
                raise ValueError("compiled code needs contiguous arrays")
            # ctypes gives the address three times as fast as NumPy, for the buffers that it takes.
            quick = value.size and value.flags.writeable
            words.append(ctypes.addressof(_buffer(value)) if quick else value.ctypes.data)
            words += value.shape
            kinds += value.dtype, value.ndim
        elif isinstance(value, tuple):
            _flatten(value, words, kinds)
        elif value is None:
            kinds.append(None)
        else:
            words.append(value)
            kinds.append(0)


@cache
def _processor() -> tuple[str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM can't list the features on every system
        return llvm.get_host_cpu_name(), ""


def _machine() -> Any:
    name, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, opt=3, jit=True)


def _cache_folders() -> Iterable[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        return
    yield _FOLDER / "__pycache__"
    import platformdirs  # only a first run or a read-only install comes this far

    yield platformdirs.user_cache_path("tilefolio") / "code"


def _code(function: Callable[..., Any], arguments: tuple[Any, ...], signature: object) -> bytes:
    """The function's object code, from the cache if that has it whole and up to date.

    A file is named by all that its code was made from, so installs of one version share it. It
    starts with a hash of its name and code, so a damaged or half written one is compiled again.
    """
    variant = repr((_SOURCE, signature, _processor(), llvmlite.__version__)).encode()
    name = f"{function.__name__}-{hashlib.sha256(variant).hexdigest()[:16]}.code"

    def seal(code: bytes) -> bytes:
        return hashlib.sha256(name.encode() + code).digest()

    for folder in _cache_folders():
        with suppress(OSError):
            saved = (folder / name).read_bytes()
            if saved[:32] == seal(saved[32:]):
                return saved[32:]
    from .compiler import module_of

    code: bytes = _machine().emit_object(module_of(function, arguments, _ENTRY))
    for folder in _cache_folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(seal(code) + code)
            break
    return code


def _load(code: bytes) -> Callable[[bytes], int]:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    address = engine.get_function_address(_ENTRY)
    engine.detach()  # the code is never freed, since a thread may still be in it at exit
    return ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p)(address)
