"""Scores and comments, read from nbgrader's gradebook."""

from dataclasses import dataclass, field
from pathlib import Path

from sombras_grader.results.database import connect

Cell = tuple[str, str]  # a notebook's name and a grade id

_POINTS = """
    SELECT notebook.name, base_cell.name, coalesce(grade_cells.max_score, task_cells.max_score)
    FROM base_cell
    JOIN notebook ON notebook.id = base_cell.notebook_id
    JOIN assignment ON assignment.id = notebook.assignment_id
    LEFT JOIN grade_cells ON grade_cells.id = base_cell.id
    LEFT JOIN task_cells ON task_cells.id = base_cell.id
    WHERE assignment.name = ? AND coalesce(grade_cells.id, task_cells.id) IS NOT NULL
"""
_SUBMISSIONS = """
    SELECT student_id, total(late_submission_penalty)
    FROM submitted_assignment AS submission
    JOIN assignment ON assignment.id = submission.assignment_id
    LEFT JOIN submitted_notebook ON submitted_notebook.assignment_id = submission.id
    WHERE assignment.name = ? GROUP BY student_id
"""
_BY_CELL = """
    SELECT student_id, notebook.name, base_cell.name, {columns}
    FROM {table} AS item
    JOIN base_cell ON base_cell.id = item.cell_id
    JOIN notebook ON notebook.id = base_cell.notebook_id
    JOIN submitted_notebook ON submitted_notebook.id = item.notebook_id
    JOIN submitted_assignment AS submission ON submission.id = submitted_notebook.assignment_id
    JOIN assignment ON assignment.id = submission.assignment_id
    WHERE assignment.name = ?
"""
_GRADES = _BY_CELL.format(table="grade", columns="auto_score, manual_score, extra_credit")
_COMMENTS = _BY_CELL.format(table="comment", columns="manual_comment")


@dataclass
class Score:
    """One submission in the gradebook."""

    earned: dict[Cell, float | None]  # None while a cell waits for a grade
    penalty: float = 0.0
    automatic: dict[Cell, float | None] = field(default_factory=dict)
    by_hand: set[Cell] = field(default_factory=set)
    comments: dict[Cell, str] = field(default_factory=dict)

    def of(self, cells: list[Cell]) -> float | None:
        """Return the points earned in `cells`, or None if any is pending."""
        points = [self.earned[cell] for cell in cells]
        return None if None in points else round(sum(filter(None, points), 0.0), 6)

    @property
    def total(self) -> float | None:
        """The grade, or None if any cell is pending."""
        raw = self.of(list(self.earned))
        return None if raw is None else max(0.0, round(raw - self.penalty, 6))


def read_scores(gradebook: Path, assignment: str) -> tuple[dict[Cell, float], dict[str, Score]]:
    """Return what each cell is worth, and each submission's score by student id."""
    if not gradebook.exists():
        return {}, {}
    with connect(gradebook) as db:
        points = {
            (notebook, name): top for notebook, name, top in db.execute(_POINTS, [assignment])
        }
        # Nobody waits for the grade of an exercise that is worth nothing.
        pending = {cell: None if top else 0.0 for cell, top in points.items()}
        scores = {
            who: Score(dict(pending), penalty)
            for who, penalty in db.execute(_SUBMISSIONS, [assignment])
        }
        for who, notebook, name, auto, manual, extra in db.execute(_GRADES, [assignment]):
            cell, given = (notebook, name), auto if manual is None else manual
            scores[who].automatic[cell] = auto
            if given is not None:
                # A grade given before the cell's points were lowered cannot outweigh them.
                scores[who].earned[cell] = min(given, points[cell]) + (extra or 0.0)
            if manual is not None:
                scores[who].by_hand.add(cell)
        for who, notebook, name, comment in db.execute(_COMMENTS, [assignment]):
            if comment:
                scores[who].comments[notebook, name] = comment
    return points, scores
