import subprocess
import sys

import numpy as np
import pytest

from sombras.umap_loader import make_umap

IMPORT_EVERYTHING = """
import importlib, pkgutil, sys, sombras
for module in pkgutil.walk_packages(sombras.__path__, "sombras."):
    importlib.import_module(module.name)
assert "sombras.umap_loader" in sys.modules
print(sorted({"umap", "numba"} & set(sys.modules)))
"""


def test_no_module_of_sombras_imports_umap_on_its_own():
    result = subprocess.run(
        [sys.executable, "-c", IMPORT_EVERYTHING], capture_output=True, encoding="utf-8"
    )
    assert result.stdout == "[]\n", result.stderr


@pytest.mark.filterwarnings("error::UserWarning", "error::FutureWarning")
def test_it_repeats_its_map_without_a_warning_unless_given_another_seed():
    X = np.random.default_rng(0).normal(size=(60, 5))
    first, again, other = (
        make_umap(**parameters).fit_transform(X) for parameters in ({}, {}, {"random_state": 1})
    )
    np.testing.assert_array_equal(first, again)
    assert not np.allclose(first, other)
