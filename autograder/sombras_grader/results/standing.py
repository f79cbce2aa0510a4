"""Where each student stands in an assignment: the gradebook, the records and the roster, joined."""

from dataclasses import dataclass
from typing import Literal

from sombras.checks.verdict import Verdict
from sombras_grader import records
from sombras_grader.course import Course
from sombras_grader.errors import UserError
from sombras_grader.grading.changes import is_stale
from sombras_grader.results.outline import Exercise, read_outline, require_assignment, tests_digest
from sombras_grader.results.scores import Cell, Score, read_scores
from sombras_grader.roster import doubts
from sombras_grader.roster.entries import Contact, contacts
from sombras_grader.roster.names import composed, words
from sombras_grader.roster.settling import current_entries
from sombras_grader.roster.students import read_students

Status = records.Status | Literal["missing", "not_graded_yet", "pending"]


@dataclass(frozen=True)
class Standing:
    """One student in one assignment."""

    student: str
    contact: Contact
    status: Status
    score: Score | None = None  # None unless it is the score of what she last handed in
    record: records.Record | None = None
    obstacle: str = ""  # why she has no grade
    doubt: str = ""  # about who she is
    late: bool = False

    @property
    def total(self) -> float | None:
        """Her grade, if she has one."""
        return self.score.total if self.score else None

    @property
    def notes(self) -> list[str]:
        """All that the instructor should know, as sentences."""
        found = [note.english for note in self.record.notes] if self.record else []
        if self.obstacle and self.status != "needs_attention":
            found.append(f"{self.obstacle[0].upper()}{self.obstacle[1:]}.")
        return [*found, *filter(None, [self.doubt, "Late in Canvas." if self.late else ""])]

    def verdicts(self, exercise: Exercise) -> list[Verdict]:
        """Return what the tests of `exercise` concluded."""
        cells = self.record.cells if self.record else ()
        return [cell.verdict for cell in cells if (cell.notebook, cell.grade_id) in exercise.graded]


@dataclass(frozen=True)
class Results:
    """A whole class in one assignment."""

    assignment: str
    exercises: list[Exercise]
    standings: list[Standing]  # by name

    @property
    def max_score(self) -> float:
        """The points to be had."""
        return round(sum(exercise.points for exercise in self.exercises), 6)


def require_grades(course: Course, assignment: str) -> Results:
    """Return the results, or refuse if nothing has been graded."""
    results = read_results(course, assignment)
    if not any(standing.score for standing in results.standings):
        raise UserError(
            f"{assignment} has no up-to-date grades. Run `sombras grade {assignment}` first."
        )
    return results


def read_results(course: Course, assignment: str) -> Results:
    """Return the standing of everyone who is known to be in the class."""
    require_assignment(course, assignment)
    points, scores = read_scores(course.root / "gradebook.db", assignment)
    entries = current_entries(course)
    known = contacts(entries)
    for student, given in read_students(course).items():
        found = known.get(student, Contact(student, ""))
        known[student] = Contact(given.name or found.name, found.email or given.email)
    handed_in = {e.student: e for e in entries if e.assignment == assignment and e.holds_files}
    downloaded = {e.student for e in entries if e.assignment == assignment and e.versions}
    doubt_of = doubts(course, assignment)
    # An id that only stands in for someone in another assignment is not one more absent student.
    stand_ins = doubts(course).keys() - {e.student for e in entries if e.assignment == assignment}

    standings, tests = [], tests_digest(course, assignment)
    graded_as = {composed(student): student for student in scores}
    for student in {*known, *graded_as} - (stand_ins - graded_as.keys()):
        spelling = graded_as.get(student, student)
        score, record = scores.get(spelling), records.load(course, assignment, spelling)
        if (
            student in handed_in
            and record
            and score
            and (
                record.tests != tests
                or is_stale(course, record)
                or _points_changed(record, score, points)
            )
        ):
            score = record = None
        status, obstacle = _status(assignment, student in handed_in, score, record)
        if status == "missing" and student in downloaded:
            obstacle = "what was downloaded is no longer in submitted/; grade the download again"
        standings.append(
            Standing(
                student=student,
                contact=known.get(student, Contact(student, "")),
                status=status,
                score=score,
                record=record,
                obstacle=obstacle,
                doubt=doubt_of.get(student, ""),
                late=student in handed_in and handed_in[student].late,
            )
        )
    standings.sort(key=lambda standing: (words(standing.contact.name), standing.student))
    return Results(assignment, read_outline(course, assignment, points), standings)


def _points_changed(record: records.Record, score: Score, points: dict[Cell, float]) -> bool:
    """Whether the assignment was regenerated with other points, and not graded again."""
    passed = ((cell.notebook, cell.grade_id) for cell in record.cells if cell.verdict.passed)
    return any(score.automatic.get(cell) not in (None, points.get(cell)) for cell in passed)


def _status(
    assignment: str, handed_in: bool, score: Score | None, record: records.Record | None
) -> tuple[Status, str]:
    if score is None and not handed_in:
        return "missing", "nothing handed in"
    if score is None:
        return "not_graded_yet", f"not graded as it now stands; run `sombras grade {assignment}`"
    if score.total is not None:
        # Without cells, the engine gave up and the instructor graded all of it by hand.
        return record.status if record and record.cells else "graded", ""
    if record and record.status == "needs_attention":
        causes = (note.english for note in record.notes if note.status == "needs_attention")
        return "needs_attention", " ".join(causes).rstrip(".")
    waiting = ", ".join(name for (_, name), points in score.earned.items() if points is None)
    return "pending", f"manual grading is pending for {waiting}"
