"""Point clouds for property tests of methods that work on distances."""

import numpy as np
from hypothesis import strategies as st


@st.composite
def clouds(draw):
    """Draw 8 to 20 distinct points off the origin: tall or wide, of full or of low rank."""
    n = draw(st.integers(8, 20))
    d = draw(st.sampled_from([1, 2, 5, 60]))
    rank = min(d, draw(st.sampled_from([1, 2, 3, 60])))
    rng = np.random.default_rng(draw(st.integers(0, 2**16)))
    X = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d))
    return (X / X.std(axis=0).max() + rng.normal(size=d)) / np.sqrt(d)
