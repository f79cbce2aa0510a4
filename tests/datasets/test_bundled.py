import pytest

from sombras.datasets.bundled import read_arrays


def test_data_that_a_handout_lacks_is_explained():
    with pytest.raises(FileNotFoundError, match="Este cuaderno no trae"):
        read_arrays("absent.npz")
