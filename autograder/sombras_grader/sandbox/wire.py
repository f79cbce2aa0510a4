"""Plain data as bytes: JSON, then the raw contents of its arrays. Never pickle.

The judge decodes what a student's process sends, so `receive` trusts nothing and allocates no more
than a small multiple of what it was given.
"""

import json
import math
import re
import struct
from collections.abc import Callable
from typing import Any

import numpy as np

from sombras_grader.sandbox.limits import MB

HEADER = struct.Struct("!II")  # the sizes of the JSON and of the arrays' bytes
MAX_JSON = 12 * MB
MAX_ARRAYS = 64 * MB
MAX_DEPTH = 40
_DTYPE = re.compile(r"[<>|](b1|[iu][1248]|f(2|4|8|16)|c(8|16|32)|U[1-9]\d{0,6})")
_COLLECTIONS: dict[str, Callable[[Any], Any]] = {"tuple": tuple, "set": set, "frozenset": frozenset}


class WireError(Exception):
    """A message that is malformed or too large, or a value that is not plain data."""


class Handle:
    """Stands for an object that stays in the student's process."""

    def __init__(self, number: int) -> None:
        self.handle_number = number  # named so as to hide no attribute of that object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and other.handle_number == self.handle_number

    def __hash__(self) -> int:
        return self.handle_number


def encode(value: Any, refer: Callable[[Any], Handle] | None = None) -> bytes:
    """Return one message. `refer` gives a handle for each part that is not plain data."""
    arrays: list[bytes] = []

    def pack(part: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise WireError("nested too deeply")
        if isinstance(part, np.ndarray | np.generic) and _DTYPE.fullmatch(part.dtype.str):
            if part.nbytes > MAX_ARRAYS:
                raise WireError("too large")
            arrays.append(np.asarray(part).tobytes())
            return {
                "array" if isinstance(part, np.ndarray) else "scalar": [part.dtype.str, part.shape]
            }
        if part is None or isinstance(part, bool | int | float | str):
            return part
        if isinstance(part, complex):
            return {"complex": [part.real, part.imag]}
        if isinstance(part, bytes):
            return {"bytes": part.hex()}
        if isinstance(part, list):
            return [pack(item, depth + 1) for item in part]
        if isinstance(part, dict):
            return {"dict": [pack(list(item), depth + 1) for item in part.items()]}
        if type(part).__name__ in _COLLECTIONS or isinstance(part, tuple):
            kind = "tuple" if isinstance(part, tuple) else type(part).__name__
            return {kind: [pack(item, depth + 1) for item in part]}
        if isinstance(part, Handle):
            return {"handle": part.handle_number}
        if refer is None:
            raise WireError(f"a {type(part).__name__} is not plain data")
        return {"handle": refer(part).handle_number}

    try:
        text = json.dumps(pack(value, 0), ensure_ascii=False).encode(errors="replace")
    except ValueError as error:  # an integer with thousands of digits
        raise WireError(str(error)) from error
    size = sum(map(len, arrays))
    if len(text) > MAX_JSON or size > MAX_ARRAYS:
        raise WireError("too large")
    return b"".join([HEADER.pack(len(text), size), text, *arrays])


def receive(read: Callable[[int], bytes], resolve: Callable[[Handle], Any] | None = None) -> Any:
    """Read one message with `read(size)`. `resolve` gives the object for each handle in it."""
    json_size, arrays_size = HEADER.unpack(read(HEADER.size))
    if json_size > MAX_JSON or arrays_size > MAX_ARRAYS:
        raise WireError("too large")
    body = memoryview(read(json_size + arrays_size))
    try:
        return _Decoder(body[json_size:], resolve).unpack(json.loads(bytes(body[:json_size])), 0)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise WireError("malformed") from error


class _Decoder:
    def __init__(self, arrays: memoryview, resolve: Callable[[Handle], Any] | None) -> None:
        self.arrays, self.resolve = arrays, resolve

    def unpack(self, part: Any, depth: int) -> Any:
        if depth > MAX_DEPTH + 1:
            raise WireError("nested too deeply")
        if isinstance(part, str):  # a lone surrogate could not be written to a page
            return part if part.isascii() else part.encode(errors="replace").decode()
        if isinstance(part, list):
            return [self.unpack(item, depth + 1) for item in part]
        if not isinstance(part, dict):
            return part
        [(kind, content)] = part.items()
        match kind, content:
            case "array", [str(dtype), list(shape)]:
                return self._array(dtype, shape)
            case "scalar", [str(dtype), []]:
                return self._array(dtype, [])[()]
            case "complex", [float(real), float(imaginary)]:
                return complex(real, imaginary)
            case "bytes", str():
                return bytes.fromhex(content)
            case "dict", list():
                return dict(self.unpack(content, depth))
            case "handle", int() if self.resolve:
                return self.resolve(Handle(content))
            case _, list() if kind in _COLLECTIONS:
                return _COLLECTIONS[kind](self.unpack(content, depth))
        raise WireError("malformed")

    def _array(self, dtype: str, shape: list[Any]) -> np.ndarray:
        if not _DTYPE.fullmatch(dtype) or not all(type(n) is int and n >= 0 for n in shape):
            raise WireError("malformed")
        # An empty array costs no bytes, but its other axes could still stall whoever loops on it.
        if len(shape) > 32 or math.prod(max(n, 1) for n in shape) > max(len(self.arrays), MB):
            raise WireError("too large")
        size = math.prod(shape) * np.dtype(dtype).itemsize
        content, self.arrays = self.arrays[:size], self.arrays[size:]
        if "U" in dtype:
            str(content, "utf-32-be" if dtype[0] == ">" else "utf-32-le")  # raises if not text
        return np.frombuffer(content, dtype).reshape(shape).copy()
