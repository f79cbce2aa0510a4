"""Plain data crosses whole, and nothing else does."""

import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from sombras_grader.sandbox import wire

dtypes = st.sampled_from(["?", "u1", "i8", ">i4", "f4", "f8", "c16", "U3"])
arrays = hnp.arrays(dtypes, hnp.array_shapes(min_dims=0, min_side=0, max_side=3))
numbers = st.integers() | st.floats() | st.complex_numbers() | st.floats().map(np.float64)
scalars = st.none() | st.booleans() | numbers | st.text() | st.binary()
values = st.recursive(
    scalars | arrays.filter(lambda a: a.dtype.kind != "U" or str(a.tolist()).isascii()),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.integers(), inner),
    max_leaves=8,
)
tags = st.sampled_from(["array", "scalar", "dict", "tuple", "set", "complex", "bytes", "handle"])
documents = st.recursive(
    st.integers(-2, 9) | st.sampled_from(["<f8", "|O", "<U0", "<U2", "|V8", 1.5, None, 10**30]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(tags, inner, max_size=2),
)


def receive(data):
    return wire.receive(io.BytesIO(data).read)


def framed(document, arrays=b""):
    text = document if isinstance(document, bytes) else json.dumps(document).encode()
    return wire.HEADER.pack(len(text), len(arrays)) + text + arrays


@given(values)
def test_a_value_arrives_with_its_types(value):
    assert repr(receive(wire.encode(value))) == repr(value)


def test_an_array_arrives_writable_whatever_its_layout():
    original = np.arange(12.0).reshape(3, 4).T[::-1]
    arrived = receive(wire.encode(original))
    assert np.array_equal(arrived, original) and arrived.flags.writeable


@given(documents, st.binary(max_size=40))
def test_any_message_gives_plain_data_or_our_error(document, arrays):
    try:
        value = receive(framed(document, arrays))
    except wire.WireError:
        return
    wire.encode(value)  # raises for anything but plain data


@pytest.mark.parametrize(
    "message",
    [
        framed({"array": ["|O", [1]]}, bytes(8)),
        framed({"array": ["<f8", [2]]}, bytes(8)),
        framed({"array": ["<f8", [10**9, 0]]}),
        framed({"array": ["<U1", [1]]}, b"\xff" * 4),
        framed({"handle": 0}),
        framed(b"[" * 100_000),
        wire.HEADER.pack(2**31, 0),
    ],
    ids=["objects", "short", "empty but vast", "no text", "handle", "deep", "huge"],
)
def test_a_harmful_message_is_refused(message):
    with pytest.raises(wire.WireError):
        receive(message)
