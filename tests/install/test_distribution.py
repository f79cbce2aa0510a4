"""The project as a user installs it: in a new environment, away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from sombras_grader import materials

pytestmark = pytest.mark.install
UV = [sys.executable, "-m", "uv", "--quiet"]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the checkout as it stands, uncommitted changes included."""
    copy = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-zco", "--exclude-standard", cwd=materials.ROOT)
    for name in filter(lambda name: (materials.ROOT / name).is_file(), listed.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(materials.ROOT / name, copy / name)
    identity = ["-c", "user.name=Synthetic", "-c", "user.email=synthetic@example.invalid"]
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *step, cwd=copy)
    return copy


@pytest.mark.parametrize(("origin", "locale"), [("wheel", ASCII_LOCALE), ("git", {})])
def test_the_installed_commands_work(origin, locale, repository, tmp_path):
    if origin == "wheel":
        run(*UV, "build", "--out-dir", tmp_path / "dist", repository)
        (package,) = (tmp_path / "dist").glob("*.whl")
    else:
        package = f"git+{repository.as_uri()}"
    home = tmp_path / "mi año"
    home.mkdir()
    pins = (repository / "requirements.txt").read_text(encoding="utf-8").replace("-e .\n", "")
    (tmp_path / "pins.txt").write_text(pins, encoding="utf-8")
    run(*UV, "venv", "--python", sys.executable, home / "env")
    run(*UV, "pip", "install", "--python", home / "env", "-c", tmp_path / "pins.txt", package)

    # The environment is not activated: none of its programs is on PATH.
    environment = os.environ | locale | {"PATH": os.defpath}
    program = home / "env" / ("Scripts" if os.name == "nt" else "bin") / "sombras"

    def sombras(*arguments, cwd=home):
        return run(program, *arguments, cwd=cwd, env=environment)

    sombras("lab", "mis cuadernos ñ", "--no-open")
    assert len(list((home / "mis cuadernos ñ").glob("*.ipynb"))) == 17

    course = home / "álgebra 2"
    sombras("init", course.name)
    sombras("handout", "para ellos ñ", cwd=course)
    assert len(list((course / "para ellos ñ").glob("*.ipynb"))) == 17

    assert "feedback" in sombras("demo", "demostración")
    pages = list((home / "demostración" / "feedback").rglob("*.html"))
    assert any("Divide entre n" in page.read_text(encoding="utf-8") for page in pages)
