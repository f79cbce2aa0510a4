"""The version of a course folder's format, so that an old Sombras never misreads a newer one."""

import tomllib
from pathlib import Path

from sombras_grader.errors import UserError

FORMAT = 1
FORMAT_FILE = "sombras.toml"
FORMAT_TEXT = f"# The version of this folder's layout. Sombras keeps it.\nformat = {FORMAT}\n"


def check_format(root: Path) -> None:
    """Refuse a course from a newer Sombras. A plain nbgrader course has no version, and passes."""
    file = root / FORMAT_FILE
    if not file.exists():
        return
    try:
        found = tomllib.loads(file.read_text(encoding="utf-8-sig")).get("format")
    except ValueError:
        found = None
    if not isinstance(found, int):
        raise UserError(f"{file} is damaged: it should say `format = {FORMAT}`. Restore that line.")
    if found > FORMAT:
        raise UserError(
            f"This course has format {found}, from a newer Sombras; this one reads up to {FORMAT}. "
            "Upgrade Sombras. Nothing was changed."
        )
