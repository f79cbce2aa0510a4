import socket
import subprocess
import sys
import time
import urllib.request
from urllib.error import URLError

import numpy as np
import pytest
import sklearn.datasets
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils import Bunch

from sombras.datasets import load_faces, load_mnist

HELD_OUT = np.arange(400) % 10 == 9


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    """Fail every request before it leaves the process, with nothing downloaded earlier."""

    def unreachable(*args, **kwargs):
        raise URLError("no route to host")

    def forbidden(*args, **kwargs):
        pytest.fail("a loader went for the network")

    monkeypatch.setattr(urllib.request.OpenerDirector, "open", unreachable)
    monkeypatch.setattr(socket, "getaddrinfo", forbidden)
    monkeypatch.setattr(socket.socket, "connect", forbidden)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path))


def test_mnist_has_500_of_each_digit_in_shuffled_order():
    mnist = load_mnist()
    assert mnist.data.shape == (5000, 784)
    assert (mnist.data.min(), mnist.data.max()) == (0, 255)
    assert np.bincount(mnist.target).tolist() == [500] * 10
    assert np.bincount(mnist.target[:1000]).min() > 75


def test_mnist_has_the_known_spectrum():
    kept = PCA().fit(load_mnist().data).explained_variance_ratio_.cumsum()
    assert kept[[1, 49]].round(4).tolist() == [0.1706, 0.8287]
    assert (np.searchsorted(kept, [0.90, 0.95]) + 1).tolist() == [85, 148]


def test_faces_come_ten_in_a_row_for_each_person():
    faces = load_faces()
    assert faces.data.shape == (400, 4096)
    assert 0 <= faces.data.min() < 0.05 and 0.9 < faces.data.max() <= 1
    assert faces.target.tolist() == [person for person in range(40) for _ in range(10)]


def test_faces_are_aligned():
    # A plain crop keeps only 48.7, 71.1, 90.8 and 96.9 %.
    kept = PCA().fit(load_faces().data[~HELD_OUT]).explained_variance_ratio_.cumsum()
    assert kept[[4, 19, 99, 199]] == pytest.approx([0.530, 0.742, 0.931, 0.980], abs=5e-4)


@pytest.mark.parametrize("load", [load_mnist, load_faces])
def test_labels_belong_to_their_images(load):
    bunch = load()
    test = np.arange(len(bunch.data)) % 10 == 9
    model = KNeighborsClassifier(1).fit(bunch.data[~test], bunch.target[~test])
    assert model.score(bunch.data[test], bunch.target[test]) > 0.85


@pytest.mark.parametrize(
    ("load", "side", "credit"),
    [(load_mnist, 28, ["LeCun", "Cortes", "CC BY-SA 3.0"]), (load_faces, 64, ["AT&T"])],
)
def test_a_set_carries_its_images_and_its_credit(load, side, credit):
    bunch = load()
    assert bunch.data.dtype == np.float64
    assert np.array_equal(bunch.images, bunch.data.reshape(-1, side, side))
    assert all(words in bunch.DESCR for words in credit)


def test_changing_the_data_does_not_reach_the_next_call():
    load_faces().data[:] = 0
    assert load_faces().data.any()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("load", [load_mnist, load_faces])
def test_the_original_without_a_network_is_an_error_that_says_what_to_do(load):
    with pytest.raises(ConnectionError, match="No se pudo descargar") as caught:
        load(original=True)
    assert "no route to host" in str(caught.value)
    assert f"{load.__name__}(), sin original=True" in str(caught.value)


def test_the_original_mnist_has_the_bundled_layout(monkeypatch):
    pixels = np.random.default_rng(0).integers(256, size=(3, 784))
    served = Bunch(data=pixels, target=np.array(["5", "0", "4"], dtype=object))
    monkeypatch.setattr(sklearn.datasets, "fetch_openml", lambda *args, **kwargs: served)
    mnist = load_mnist(original=True)
    assert np.array_equal(mnist.data, pixels) and mnist.images.shape == (3, 28, 28)
    assert mnist.target.tolist() == [5, 0, 4]
    assert "OpenML" in mnist.DESCR


def test_the_original_faces_have_the_bundled_layout(monkeypatch):
    images = np.random.default_rng(0).random((3, 64, 64), dtype=np.float32)
    served = Bunch(images=images, target=np.array([0, 0, 1]))
    monkeypatch.setattr(sklearn.datasets, "fetch_olivetti_faces", lambda: served)
    faces = load_faces(original=True)
    assert np.array_equal(faces.data, images.reshape(3, -1)) and faces.data.dtype == np.float64
    assert "Olivetti" in faces.DESCR


def test_importing_the_loaders_is_light():
    code = "import sys, sombras.datasets; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"sklearn", "pandas", "matplotlib", "umap"} & set(modules)
