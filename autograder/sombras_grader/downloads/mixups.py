"""Notices a download of one assignment that was given as another's."""

import re
from collections import Counter

from sombras_grader.course import Course
from sombras_grader.downloads.handin import Download
from sombras_grader.errors import UserError


def _cell_ids(notebook: bytes) -> set[bytes]:
    return set(re.findall(rb'"grade_id":\s*"([^"]*)"', notebook))


def refuse_other_assignment(course: Course, assignment: str, download: Download) -> None:
    """Raise if most notebooks are another assignment's: they would replace the class's work."""
    masters: dict[str, set[bytes]] = {assignment: set()}  # first, so that it wins a tie
    for master in sorted(course.root.glob("source/*/*.ipynb")):
        masters.setdefault(master.parent.name, set()).update(_cell_ids(master.read_bytes()))
    votes: Counter[str] = Counter()
    for handin in download.handins:
        notebooks = (member for _, member in handin.files if member.path.endswith(".ipynb"))
        ids = set().union(*(_cell_ids(member.read()) for member in notebooks))
        if ids:
            votes[max(masters, key=lambda name: len(masters[name] & ids))] += 1
    for other, count in votes.most_common(1):
        if count > max(1, votes[assignment]):
            raise UserError(
                f"This download is not {assignment}'s: {count} of its {len(download.handins)} "
                f"submissions are {other}. Run `sombras grade {other}` on it. Nothing was taken in."
            )
