"""The verdict that earns points: the visible cases, the same redrawn in secret, and hidden ones."""

import importlib
import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from types import ModuleType

import numpy as np

from sombras.checks import catalog, evaluation, session
from sombras.checks.common import COMMON
from sombras.checks.diagnosis import Attempts, diagnose
from sombras.checks.exercise import Exercise, Mistake, Question
from sombras.checks.outcome import Answers, Outcome
from sombras.checks.trial import Trial, try_on, visible_trials
from sombras.checks.verdict import CheckFailed, Verdict
from sombras_grader.course import Course


def grade(name: str) -> None:
    """Raise CheckFailed unless the answer `name` is right. A test cell's hidden part calls this."""
    now = session.current(sys._getframe(1).f_globals)
    seed = Course.find().seed() if now.seed is None else now.seed
    # An answer that prints its arguments must not put hidden cases in the graded notebook.
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        verdict = full_verdict(name, now.answers, seed, checked=name in now.checked)
    if not verdict.passed:
        raise CheckFailed(verdict)


def full_verdict(name: str, answers: Answers, seed: int, *, checked: bool = False) -> Verdict:
    """Return the verdict on one answer. It never quotes a hidden case or a question's key.

    An answer that has just been `checked`, and passed as handed in, skips the visible cases.
    """
    item = catalog.find(name)
    if isinstance(item, Question):
        return _question_verdict(item, answers)

    def judge(stand_ins: tuple[str, ...]) -> Verdict:
        if stand_ins or not checked:
            verdict = evaluation.visible_verdict(item, answers, stand_ins)
            if not verdict.passed:
                return verdict
        return _secret_verdict(item, answers, stand_ins, seed)

    return evaluation.without_cascade(item, judge)


def _secret_verdict(
    exercise: Exercise, answers: Answers, stand_ins: tuple[str, ...], seed: int
) -> Verdict:
    twins, hidden = _secret_trials(exercise, seed)
    attempts = try_on([*twins, *hidden], answers, stand_ins)
    if evaluation.all_passed(attempts):
        return Verdict(exercise.name, True)
    if _remembers(exercise, twins, attempts):
        return evaluation.failure(exercise, COMMON["remembered"])
    finding = diagnose(exercise, attempts)
    return evaluation.failure(exercise, finding.mistake, evaluation.explanation(finding, attempts))


@lru_cache(maxsize=64)
def _secret_trials(exercise: Exercise, seed: int) -> tuple[list[Trial], list[Trial]]:
    """Return the twins of the visible cases (their shapes, other numbers) and the hidden cases."""
    rng = np.random.default_rng([seed, *exercise.name.encode()])
    twins, hidden = exercise.cases(rng), _module(exercise).CASES[exercise.name](rng)
    return [Trial(exercise, case) for case in twins], [Trial(exercise, case) for case in hidden]


def _remembers(exercise: Exercise, twins: list[Trial], attempts: Attempts) -> bool:
    """Whether an answer that passed every visible case fails each twin that has a new result."""
    known = [Outcome(trial.expected) for trial in visible_trials(exercise)]
    new = [
        attempts[twin]
        for twin in twins
        if twin in attempts and not any(twin.attempt(each).passed for each in known)
    ]
    stopped = {"forbidden", "timeout", "memory", "crash"}
    return bool(new) and not any(a.passed or a.outcome.problem in stopped for a in new)


def _question_verdict(question: Question, answers: Answers) -> Verdict:
    letter = evaluation.chosen_letter(question, answers)
    if isinstance(letter, Verdict):
        return letter
    key = _module(question).KEYS[question.name]
    if letter == key.answer:
        return Verdict(question.name, True)
    return evaluation.failure(question, Mistake(f"option_{letter}", *key.misreadings[letter]))


def _module(item: catalog.Item) -> ModuleType:
    assignment = next(name for name, items in catalog.ASSIGNMENTS.items() if item in items)
    return importlib.import_module(f"sombras_grader.hidden.{assignment}")
