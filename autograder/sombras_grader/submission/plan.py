"""What to run, and in what order.

Her cells run top to bottom, as in Jupyter. A test waits for the last definition of the answers that
it needs, so an answer may be anywhere. It waits no longer, so a later cell may reuse a name.
"""

import builtins
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

from sombras_grader.records import Note
from sombras_grader.submission import code
from sombras_grader.submission.code import Flaw, Statement
from sombras_grader.submission.matching import Matching, Piece
from sombras_grader.submission.notes import note


@dataclass(eq=False)
class Step:
    """One statement to run."""

    piece: Piece
    index: int
    statement: Statement
    on_demand: bool  # it runs only if a test depends on it
    stub: bool  # an answer as it was handed out
    scratch: bool = False  # no test depends on it


@dataclass
class Test:
    """A test cell, with the names that it depends on."""

    piece: Piece
    slot: int
    needs: set[str]
    reused: dict[str, Step] = field(default_factory=dict)  # definitions that lost their name


@dataclass
class Plan:
    """The pieces in running order, with what to run of each."""

    pieces: list[Piece]
    steps: dict[Piece, list[Step]]
    tests: dict[Piece, Test]
    flaws: dict[str, Flaw]  # for answers whose only definition is not Python
    notes: list[Note]


def make_plan(matching: Matching) -> Plan:
    """Decide how to run a matched notebook."""
    return _Planner(matching).plan()


class _Planner:
    def __init__(self, matching: Matching) -> None:
        self.matching, self.cells = matching, matching.master.cells
        self.order = {piece: (n, -1) for n, piece in enumerate(matching.pieces)}
        self.answer_names = {n for cell in self.cells if cell.role == "answer" for n in cell.names}
        self.idle = {
            statement.key
            for cell in self.cells
            if cell.role in ("explore", "judge") and cell.kind == "code"
            for statement in code.parse(cell.source).statements
        }
        self.stubs = {
            statement.key
            for cell in self.cells
            if cell.role == "answer" and cell.kind == "code"
            for statement in code.parse(cell.released).statements
            if statement.defines & cell.names and "NotImplementedError" in statement.uses
        }
        self.steps = {piece: self._steps(piece) for piece in matching.pieces}
        self._index()
        self._drop_answered_stubs()
        self._keep_what_matters()

    def plan(self) -> Plan:
        tests, notes = {}, []
        for slot, cell in enumerate(self.cells):
            if cell.fixed and cell.kind == "code":
                piece = self.matching.holder(slot)
                needs = self._wait_for_answers(piece, slot)
                if cell.role != "locked":
                    tests[piece] = Test(piece, slot, needs)
        for test in tests.values():
            if self.cells[test.slot].role == "judge":
                test.reused = self._reused(test)
        if reused := sorted({name for test in tests.values() for name in test.reused}):
            notes.append(note("reused_name", names=", ".join(reused)))
        pieces = sorted(self.matching.pieces, key=self.order.__getitem__)
        notes += [note("syntax", cell=p.number) for p in pieces if p.number and p.code.flaws]
        return Plan(pieces, self.steps, tests, self._flaws(), notes)

    def _steps(self, piece: Piece) -> list[Step]:
        role = self.matching.role(piece)
        steps = []
        for index, statement in enumerate(piece.code.statements if role != "judge" else ()):
            if role in ("locked", "test"):
                on_demand = False
            elif not piece.number:
                on_demand = True
            elif statement.key in self.idle:
                on_demand = role == "explore" or not statement.imports
            else:
                on_demand = role == "explore" and not (statement.defines or statement.imports)
            steps.append(Step(piece, index, statement, on_demand, statement.key in self.stubs))
        return steps

    def _index(self) -> None:
        self.binders: dict[str, list[Step]] = defaultdict(list)
        self.extenders: dict[str, list[Step]] = defaultdict(list)
        for step in chain(*self.steps.values()):
            for name in step.statement.binds:
                self.binders[name].append(step)
            for name in step.statement.extends:
                self.extenders[name].append(step)

    def _answers(self, step: Step, name: str) -> bool:
        """Whether a step that binds `name` is her answer, and not just a variable so named."""
        meant = name in self._asked_of(step.piece) or name in step.statement.defines
        return meant and not step.stub and not step.on_demand

    def _asked_of(self, piece: Piece) -> frozenset[str]:
        if piece.slot is None or self.cells[piece.slot].role != "answer":
            return frozenset()
        return self.cells[piece.slot].names

    def _drop_answered_stubs(self) -> None:
        """An untouched stub must not replace the answer that she wrote above it."""
        for name in self.answer_names:
            binders = self.binders[name]
            for stub in [step for step in binders if step.stub]:
                rivals = [
                    s
                    for s in binders
                    if self._answers(s, name) and not self._later(s, stub.piece.slot, name)
                ]
                if rivals and stub in self.steps[stub.piece]:
                    self.steps[stub.piece].remove(stub)
        self._index()

    def _later(self, step: Step, slot: int | None, name: str) -> bool:
        """Whether a step is where the master itself binds `name` again, after `slot`."""
        return slot is not None and (step.piece.slot or 0) > slot and self._expected(step, name)

    def _expected(self, step: Step, name: str) -> bool:
        """Whether the master binds `name` in the same cell as this step."""
        cell = None if step.piece.slot is None else self.cells[step.piece.slot]
        return bool(cell and cell.kind == "code" and name in code.parse(cell.solved).binds())

    def _keep_what_matters(self) -> None:
        """Drop what runs on demand and is not demanded, and mark what is only scratch."""
        roots = [step for step in chain(*self.steps.values()) if self._is_graded(step.piece)]
        pending = {"*", *(name for cell in self.cells for name in cell.names)}
        pending.update(*(step.statement.uses for step in roots))
        live, names, data = set(roots), set(), set()
        while pending:
            name = pending.pop()
            names.add(name)
            binders = [step for step in self.binders[name] if not step.on_demand]
            binders = binders or self.binders[name]
            fixed = [s for s in binders if name in s.statement.defines or self._answers(s, name)]
            if not any(name in s.statement.defines or s.statement.imports for s in binders):
                data |= {name} if binders else set()
                fixed = binders
            elif fixed:
                fixed += self.extenders[name]
            for step in fixed or binders:
                live.add(step)
                pending |= step.statement.uses - names

        all_judged = not any(
            c.role == "test" or (c.by_hand and c.kind == "code") for c in self.cells
        )
        for piece, steps in self.steps.items():
            steps[:] = [step for step in steps if step in live or not step.on_demand]
            for step in steps if all_judged or piece.slot is None else ():
                step.scratch = step not in live and data.isdisjoint(step.statement.uses)
        self._index()

    def _is_graded(self, piece: Piece) -> bool:
        cell = None if piece.slot is None else self.cells[piece.slot]
        return bool(cell and (cell.fixed or (cell.by_hand and piece.number)))

    def _wait_for_answers(self, piece: Piece, slot: int) -> set[str]:
        """Move a read-only cell below all that it depends on, and return those names."""
        position = self.order[piece][0]
        pending, needs = set(self.cells[slot].names), set()
        while pending:
            name = pending.pop()
            needs.add(name)
            if source := self._source(name, piece, slot):
                position = max(position, self.order[source.piece][0])
                for step in self.binders[name]:
                    if step is source or name in step.statement.defines:
                        pending |= step.statement.uses - needs
                for step in self.extenders[name]:
                    pending |= step.statement.uses - needs
        self.order[piece] = position, slot
        return needs

    def _source(self, name: str, piece: Piece, slot: int) -> Step | None:
        """Return the step that must have run before the read-only cell `piece` can use `name`."""
        if (
            any(step.piece is piece for step in self.binders[name])
            and name not in self.answer_names
        ):
            return None
        binders = [
            step
            for step in self.binders[name]
            if step.piece is not piece and not step.stub and not self._later(step, slot, name)
        ]
        if name in self.answer_names:
            answers = [step for step in binders if self._answers(step, name)]
            # A private version inside a later answer does not replace the one written for this.
            nearer = [step for step in answers if (step.piece.slot or 0) <= slot]
            if answers:
                return (nearer or answers)[-1]
            binders = [step for step in binders if not step.statement.imports]
        elif hasattr(builtins, name):  # It exists already, whatever a later cell makes of it.
            return None
        return binders[0] if binders else None

    def _reused(self, test: Test) -> dict[str, Step]:
        reused = {}
        for name in test.needs:
            before = self._before(self.binders[name], test.piece)
            definitions = [step for step in before if self._answers(step, name)]
            if not definitions or before[-1].piece is definitions[-1].piece:
                continue
            if not self._expected(before[-1], name):
                reused[name] = definitions[-1]
        return reused

    def _before(self, steps: Iterable[Step], piece: Piece) -> list[Step]:
        earlier = [step for step in steps if self.order[step.piece] < self.order[piece]]
        return sorted(earlier, key=lambda step: self.order[step.piece])

    def _flaws(self) -> dict[str, Flaw]:
        flaws = {}
        for piece in self.matching.pieces:
            own = self._asked_of(piece)
            for flaw in piece.code.flaws:
                for name in self.answer_names & {*own, *code.DEFINITION.findall(flaw.source)}:
                    if not any(self._answers(step, name) for step in self.binders[name]):
                        flaws[name] = flaw
        return flaws
