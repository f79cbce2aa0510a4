"""One run over a class: find what has changed, grade it, and store it as it comes."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from traitlets.config import Config

from sombras_grader import records
from sombras_grader.course import Course
from sombras_grader.errors import UserError
from sombras_grader.grading import Progress, Result, changes, pool
from sombras_grader.grading.assignment import Assignment, Grading
from sombras_grader.grading.ledger import Ledger
from sombras_grader.grading.registry import synchronise
from sombras_grader.records import Record
from sombras_grader.results.outline import tests_digest
from sombras_grader.results.scores import Cell, Score, read_scores
from sombras_grader.sandbox.launcher import Launcher
from sombras_grader.submission.files import digest
from sombras_grader.submission.notes import note

_SAVE_EVERY = 1.0  # seconds


class Batch:
    """The submissions of one assignment. Hold the course's lock while using it."""

    def __init__(self, course: Course, name: str, config: Config, launcher: Launcher) -> None:
        self.course, self.name, self.config = course, name, config
        self.folders = changes.submissions(course, name)
        if not self.folders:
            raise UserError(
                f"There is no submitted/<student>/{name}/ in {course.root}. Give the download: "
                f"sombras grade {name} ZIP_OR_DIR"
            )
        self.assignment = Assignment(course.root / "source" / name, config, launcher, course.seed())
        self.records: dict[str, Record] = {}  # only their notes, once they are stored

    def run(
        self,
        workers: int | None = None,
        force: bool = False,
        progress: Progress | None = None,
        chosen: Callable[[str, bool], bool] = lambda student, enrolled: True,
    ) -> list[Result]:
        """Grade the `chosen` students whose grade may have changed, and return their results."""
        self.assignment.try_solutions()
        with self.course.gradebook() as gradebook:
            synchronise(gradebook, self.name, self.assignment.masters)
            ledger = Ledger(gradebook, self.name, self.config)
            spelled = {normalize("NFC", student): student for student in ledger.students}
            everyone = {
                name if name in ledger.students else spelled.get(name, name): folders
                for name, folders in self.folders.items()
                if chosen(name, name in spelled)
            }
            jobs = self._changed(everyone, ledger, force)
            self._grade(jobs, ledger, workers or pool.cores(), progress or (lambda *_: None))
        points, scores = read_scores(self.course.root / "gradebook.db", self.name)
        cells = [(m.name, cell) for m in self.assignment.masters for cell in m.cells]
        by_hand = {(notebook, cell.grade_id) for notebook, cell in cells if cell.by_hand}
        top = round(sum(points.values()), 6)
        return [_result(self.records[name], scores[name], by_hand, top) for name in everyone]

    def _changed(
        self, everyone: dict[str, list[Path]], ledger: Ledger, force: bool
    ) -> dict[str, pool.Job]:
        jobs, fingerprint = {}, self.assignment.fingerprint()
        tests = tests_digest(self.course, self.name)
        _, scores = read_scores(self.course.root / "gradebook.db", self.name)
        for student, folders in everyone.items():
            target = self.course.root / "autograded" / student / self.name
            now = digest(folders), f"{fingerprint} {ledger.terms(student)}"
            old = records.load(self.course, self.name, student)
            stored = student in scores and all(
                (target / f"{each.name}.ipynb").exists() for each in self.assignment.masters
            )
            if old and stored and (old.files, old.fingerprint) == now and not force:
                self.records[student] = Record(student, self.name, old.notes)
                continue
            jobs[student] = folders, target
            outdated = old and old.files != now[0] and stored and scores[student].by_hand
            notes = (note("hand_grades_kept"),) if outdated else ()
            self.records[student] = Record(
                student, self.name, notes, files=now[0], tests=tests, fingerprint=now[1]
            )
        return jobs

    def _grade(
        self, jobs: dict[str, pool.Job], ledger: Ledger, workers: int, progress: Progress
    ) -> None:
        unsaved: dict[str, Grading] = {}
        saved = time.monotonic()
        progress(0, len(jobs))
        for done, (student, grading) in enumerate(
            pool.grade_all(self.assignment, jobs, workers), 1
        ):
            unsaved[student] = grading
            if done == len(jobs) or time.monotonic() - saved > _SAVE_EVERY:
                self._save(unsaved, ledger)
                unsaved, saved = {}, time.monotonic()
            progress(done, len(jobs))

    def _save(self, gradings: dict[str, Grading], ledger: Ledger) -> None:
        # The gradebook goes first: a record says that its submission is done.
        ledger.write(gradings)
        for student, grading in gradings.items():
            record = self.records[student]
            notes = tuple(dict.fromkeys([*grading.notes, *record.notes]))
            faulty = any(each.kind == "fault" for each in notes)
            record = replace(record, notes=notes, fingerprint="" if faulty else record.fingerprint)
            full = replace(record, cells=tuple(grading.cells), answers=tuple(grading.answers))
            records.save(self.course, full)
            self.records[student] = record


def _result(record: Record, score: Score, by_hand: set[Cell], top: float) -> Result:
    notes, status = [each.english for each in record.notes], record.status
    pending = {cell for cell, earned in score.earned.items() if earned is None}
    if pending - by_hand or (pending and status == "needs_attention"):
        return Result(record.student, None, top, "needs_attention", notes)
    if pending:
        notes.append(f"To grade by hand in the formgrader: {len(pending)} of its cells.")
    elif status == "needs_attention" and score.by_hand:
        notes, status = [*notes, "Settled by hand."], "repaired"
    total = (
        score.of([cell for cell in score.earned if cell not in pending]) or 0.0
    ) - score.penalty
    return Result(record.student, max(0.0, round(total, 6)), top, status, notes)
