"""Which files a student's code may read: the libraries, less the grader among them."""

import importlib.util
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from sombras_grader import materials

_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/usr/share/locale", "/etc/localtime"),
    *("/etc/mime.types", "/dev/urandom", "/dev/zero"),
    *("/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)


def readable_paths(secret: Iterable[str], extra: Iterable[str]) -> tuple[list[str], list[str]]:
    """Return the paths that may be read whole, and the folders that may only be listed.

    Landlock can only grant, so a folder that holds a secret is granted entry by entry.
    """
    packages = [
        *site.getsitepackages(),
        *([site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)),
    ]
    for name in ("sombras", "numpy"):
        if (spec := importlib.util.find_spec(name)) and spec.origin:
            folder = Path(spec.origin).parent
            packages.append(str(folder if name == "sombras" else folder.parent))
    packages += [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib")]
    libraries = [f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix)]
    roots = _resolved([*packages, *libraries, *_SYSTEM, *extra])

    secrets = _resolved([*secret, materials.ROOT, Path(materials.__file__).parent, Path.home()])
    for root in roots:  # another installed copy has the same solutions
        for pattern in ("sombras_grader", "python3*/*-packages/sombras_grader"):
            secrets |= _resolved(root.glob(pattern))

    whole = {path for root in roots for path in _without(root, secrets)}
    listed = _resolved(packages) - whole
    outermost = (path for path in whole if whole.isdisjoint(path.parents))
    return sorted(map(str, outermost)), sorted(map(str, listed))


def _resolved(paths: Iterable[str | Path]) -> set[Path]:
    return {Path(path).resolve() for path in paths if Path(path).exists()}


def _without(path: Path, secrets: set[Path]) -> Iterator[Path]:
    if path in secrets:
        return
    if not any(path in secret.parents for secret in secrets):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _without(child, secrets)
        elif child.exists() and not _overlaps(child.resolve(), secrets):
            yield child.resolve()


def _overlaps(path: Path, secrets: set[Path]) -> bool:
    return any(path.is_relative_to(secret) or secret.is_relative_to(path) for secret in secrets)
