"""A handout with the solutions typed in."""

import re

from tests.support.answers import solutions


def solve(notebook, assignment):
    for cell in notebook.cells:
        answer = solutions(assignment).get(cell.metadata.get("nbgrader", {}).get("grade_id"))
        if answer:
            cell.source = re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION\n?", "", answer)
    return notebook
