"""A plain collection: a file or a folder for each student, named after her."""

import re
from collections.abc import Collection
from dataclasses import replace

from sombras_grader.downloads.archive import Member
from sombras_grader.downloads.handin import Download, HandIn
from sombras_grader.roster.names import title_pattern

# What a student might hand in, rightly or wrongly. A loose list or read-me is nobody's work.
_WORK = re.compile(r"(\.ipynb(\.\w+)?|\.(zip|rar|7z|py|pdf|html|docx?|odt|json))+$", re.IGNORECASE)


def read(members: list[Member], assignment: str, assignments: Collection[str]) -> Download:
    """Sort `members` by the name of their top folder, or else by their own."""
    handins: dict[str, HandIn] = {}
    strays = []
    for member in _unwrapped(members, assignment):
        top, *below = member.parts
        if len(below) > 1 and below[0] in assignments:  # nbgrader's <student>/<assignment>/
            if below.pop(0) != assignment:
                continue
        elif not below and not _WORK.search(top):
            strays.append(member)
            continue
        name = _owner(member, assignment)
        key = name or _WORK.sub("", top)
        handins.setdefault(key, HandIn(key, name)).files.append((tuple(below or [top]), member))
    return Download("folder", list(handins.values()), strays)


def _owner(member: Member, assignment: str) -> str:
    """Return the name in `tarea1_Ana (1).ipynb` or `Ana - Tarea 1/`; nothing if there is none."""
    name = member.parts[0]
    if len(member.parts) == 1:
        name = re.sub(r"\s*\(\d\)$", "", _WORK.sub("", name))
    name = re.sub(r"(?i)^(copia de|copy of) ", "", name)  # Colab's name for a saved copy
    return title_pattern(assignment).sub("", name).strip(" _-.")


def _unwrapped(members: list[Member], assignment: str) -> list[Member]:
    """Drop the folders that hold the whole class, but not the folder of a lone student."""
    lone = None
    while len({m.parts[0] for m in members}) == 1 and all(len(m.parts) > 1 for m in members):
        if _owner(members[0], assignment):
            lone = members
        members = [replace(member, parts=member.parts[1:]) for member in members]
    work = [member for member in members if _WORK.search(member.parts[-1])]
    if any(not _owner(member, assignment) for member in work):
        # Beside a tarea1.ipynb, a report or a module is more of the same student's work.
        work = [member for member in work if member.path.endswith(".ipynb")]
    owners = {_owner(member, assignment) for member in work} - {""}
    return lone if lone and len(owners) < 2 else members
