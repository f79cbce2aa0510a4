"""Running one notebook and marking its tests."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from sombras.checks.outcome import Outcome
from sombras_grader.grading import marks, outputs
from sombras_grader.grading.marks import Mark
from sombras_grader.grading.remote import RemoteAnswers, builtin_name
from sombras_grader.grading.workbench import OutOfTime, Workbench
from sombras_grader.records import Note
from sombras_grader.sandbox import limits
from sombras_grader.sandbox.process import Raised, Sandbox, Stopped
from sombras_grader.submission import code
from sombras_grader.submission.document import Document
from sombras_grader.submission.master import Master, MasterCell
from sombras_grader.submission.matching import Matching, Piece, match
from sombras_grader.submission.notes import Refusal, note
from sombras_grader.submission.plan import Step, Test, make_plan

# These come of running elsewhere than she did, so the rest of the cell still runs.
_ELSEWHERE = {"ImportError", "OSError", "EOFError", "NameError", "SystemExit", "CheckFailed"}
_SKIPPED = {"get_ipython", "input", "getpass"}
_EVENTS = ("command", "input", "colab", "output_cut")
_NOTES_OF_A_KIND = 3


@dataclass
class Run:
    """A notebook that has been run."""

    matching: Matching
    pieces: list[Piece]  # in running order, with their outputs
    marks: dict[int, Mark] = field(default_factory=dict)  # by position in the master
    notes: list[Note] = field(default_factory=list)
    # For each test, the first thing up to it that confinement or a limit may have refused.
    hindrances: dict[int, str] = field(default_factory=dict)


def run_notebook(
    document: Document,
    master: Master,
    files: Mapping[str, bytes],
    sandbox: Sandbox,
    seed: int,
    source: Path,
) -> Run:
    """Run her notebook beside `files`, and the judge's cells in the folder `source`."""
    workbench = Workbench(sandbox, files, draws=any(cell.by_hand for cell in master.cells))
    try:
        return _Runner(match(document, master), workbench).run(seed, source)
    except OutOfTime:
        seconds = sandbox.limits.notebook_seconds
        raise Refusal("out_of_time", notebook=document.name, seconds=seconds) from None
    finally:
        workbench.close()


class _Runner:
    def __init__(self, matching: Matching, workbench: Workbench) -> None:
        self.master, self.workbench = matching.master, workbench
        self.plan = make_plan(matching)
        self.result = Run(matching, self.plan.pieces, notes=[*matching.notes, *self.plan.notes])
        self.recorder = outputs.Recorder()
        self.names = {piece: f"<cell {n}>" for n, piece in enumerate(self.plan.pieces)}
        self.judged = [
            t for t in self.plan.tests.values() if self.master.cells[t.slot].role == "judge"
        ]
        self.reused = {step for test in self.judged for step in test.reused.values()}
        self.overruns, self.hindrance = 0, ""

    def run(self, seed: int, source: Path) -> Run:
        for piece in self.plan.pieces:
            test = self.plan.tests.get(piece)
            if test is None:
                self._run_cell(piece)
                continue
            if test in self.judged:
                self._remember(self.names[piece])
            else:
                self._mark(test, self._run_test(test))
            if "command" in self.workbench.events:
                self._hindered("shell commands do not run")
            self.result.hindrances[test.slot] = self.hindrance
        # The judge goes last, so that no cell of hers can print a hidden case that it has seen.
        self._judge_all(seed, source)
        self.result.notes += [note(event) for event in _EVENTS if event in self.workbench.events]
        return self.result

    def _run_cell(self, piece: Piece) -> None:
        for flaw in piece.code.flaws:
            name, _, message = flaw.message.partition(": ")
            piece.outputs.append(outputs.error(name, message, f"línea {flaw.line}: {flaw.text}"))
        excused = piece.code.flaws or self.result.matching.role(piece) == "explore"
        steps = self.plan.steps[piece]
        for step in steps:
            excused = excused or not _SKIPPED.isdisjoint(step.statement.uses)
            error = self._run_step(step, last=step is steps[-1])
            if error and not (excused or _ELSEWHERE.intersection(error.classes)):
                return
            if error and step is not steps[-1] and not excused:
                self._note("carried_on", step, error=builtin_name(error))
            excused = excused or bool(error)

    def _run_step(self, step: Step, last: bool) -> Raised | None:
        piece, seconds = step.piece, self.workbench.limits.cell_seconds
        if step.scratch:
            patient = self.overruns < limits.SCRATCH_OVERRUNS
            seconds = min(seconds, limits.SCRATCH_SECONDS if patient else limits.STUCK_SECONDS)
        python = piece.code.python
        message = (
            "execute",
            self.names[piece],
            python,
            step.index,
            step.index + 1,
            last and code.shows_value(python),
        )
        try:
            reply = self.workbench.build(message, seconds, step.scratch)
        except Stopped as stopped:
            self.overruns += stopped.cause == "timeout"
            self._note(stopped.cause, step)
            self._hindered(stopped.cause)
            text = note(stopped.cause, cell=piece.number, line=step.statement.first_line).spanish
            piece.outputs.append(outputs.error("Detenida", text))
            return None
        self.recorder.add(piece.outputs, reply.shown)
        if step in self.reused:
            self._remember(self._key(step))
        if reply.error:
            self._hindered_by(reply.error)
            where = f"línea {step.statement.first_line}"
            piece.outputs.append(outputs.error(reply.error.classes[0], reply.error.message, where))
        return reply.error

    def _run_test(self, test: Test) -> Mark:
        cell, name, exercise = (
            self.master.cells[test.slot],
            self.names[test.piece],
            self._exercise(test),
        )
        python = test.piece.code.python
        message = ("execute", name, python or "pass", 0, None, code.shows_value(python))
        try:
            reply = self.workbench.build(message, self.workbench.limits.cell_seconds)
        except Stopped as stopped:
            self._hindered(stopped.cause)
            return marks.stopped(exercise, stopped.cause)
        if cell.source == cell.released:  # What a hidden test prints could give it away.
            self.recorder.add(test.piece.outputs, reply.shown)
        if reply.error is None:
            return marks.passed(cell, exercise, reply.value)
        self._hindered_by(reply.error)
        line = next((line for where, line in reply.error.places if where == name), None)
        return marks.failed(cell, exercise, builtin_name(reply.error), line)

    def _judge_all(self, seed: int, source: Path) -> None:
        """Mark the judge's cells, quoting only a process that has seen no hidden case."""
        answers = RemoteAnswers(self.workbench, self.plan.flaws)
        outcomes: dict[int, dict[bytes, Outcome]] = {test.slot: {} for test in self.judged}

        def judge(test: Test, cell: MasterCell) -> Mark:
            reused = {name: self._key(step) for name, step in test.reused.items()}
            self.workbench.stand(("recall", self.names[test.piece], reused))
            answers.needs, answers.outcomes = test.needs, outcomes[test.slot]
            return marks.judge(cell, self._exercise(test), answers, seed, source)

        for test in self.judged:
            cell = self.master.cells[test.slot]
            if code.parse(cell.released).uses() == {"check"}:
                visible = judge(test, replace(cell, source=cell.released))
                if not visible.verdict.passed:
                    self._mark(test, visible)
        for test in [test for test in self.judged if test.slot not in self.result.marks]:
            cell = self.master.cells[test.slot]
            mark = judge(test, cell)
            if mark.verdict.example:  # It quotes what her code gave: ask a new process.
                self.workbench.close()
                outcomes[test.slot].clear()
                mark = judge(test, cell)
            self._mark(test, mark)

    def _mark(self, test: Test, mark: Mark) -> None:
        self.result.marks[test.slot] = mark
        verdict = mark.verdict
        if not verdict.passed:
            test.piece.outputs.append(
                outputs.error(verdict.title, verdict.message, verdict.example)
            )

    def _exercise(self, test: Test) -> str:
        answer = self.master.answer_to(test.slot)
        return self.master.cells[test.slot if answer is None else answer].grade_id

    def _remember(self, key: str) -> None:
        try:
            self.workbench.build(("remember", key), self.workbench.limits.call_seconds)
        except Stopped:  # She has broken her own process; its answers will be missing.
            self._hindered("crash")

    def _key(self, step: Step) -> str:
        return f"{self.names[step.piece]}{step.index}"

    def _note(self, kind: str, step: Step, **details: str) -> None:
        said = sum(each.kind == kind for each in self.result.notes)
        if step.piece.number and said < _NOTES_OF_A_KIND:
            place = {"cell": step.piece.number, "line": step.statement.first_line}
            self.result.notes.append(note(kind, **place, **details))

    def _hindered_by(self, error: Raised) -> None:
        if {"ImportError", "OSError"}.intersection(error.classes):
            self._hindered(f"{error.classes[0]}: {error.message}")

    def _hindered(self, why: str) -> None:
        self.hindrance = self.hindrance or why
