"""Naming the mistake behind a set of attempts."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from sombras.checks.common import COMMON, explain_error
from sombras.checks.compare import Malformed, close, conform, leaves
from sombras.checks.exercise import Attempt, Exercise, Mistake
from sombras.checks.outcome import Outcome
from sombras.checks.runner import quietly
from sombras.checks.trial import FINAL, Trial

Attempts = dict[Trial, Attempt]


@dataclass(frozen=True)
class Finding:
    """A mistake, the attempt that shows it, and a sentence fit only for a visible case."""

    mistake: Mistake
    attempt: Attempt
    evidence: str = ""
    advice: str = ""  # a fixed sentence, fit for a hidden case too


def diagnose(exercise: Exercise, attempts: Attempts) -> Finding:
    """Return what best explains attempts of which at least one failed."""
    failed = {trial: attempt for trial, attempt in attempts.items() if not attempt.passed}
    smallest = min(failed, key=lambda trial: sum(np.size(arg) for arg in trial.case.args))
    for attempt in failed.values():
        if attempt.outcome.problem in (*FINAL, "changed_argument"):
            return _problem(attempt)
    # An answer may have a second slip that only integers bring out, so try without those too.
    decimal = {trial: attempt for trial, attempt in attempts.items() if not _has_integers(attempt)}
    enough = sum(not attempt.passed for attempt in decimal.values()) > 1
    with quietly():
        for group in (attempts, decimal) if enough else (attempts,):
            for mistake in exercise.mistakes:
                if trial := _explains(mistake, group):
                    return _known(mistake, failed[trial])
        return _common(exercise, smallest, attempts, failed)


def error_text(outcome: Outcome) -> str:
    """Return "ValueError: text" for an outcome that raised."""
    return f"{outcome.detail}: {outcome.message}" if outcome.problem == "exception" else ""


def number(value: float) -> str:
    """Return a number as Spanish prose writes it."""
    return f"{value:.4g}".replace(".", ",").replace("-", "−")


def _known(mistake: Mistake, attempt: Attempt) -> Finding:
    return Finding(mistake, attempt, mistake.evidence(attempt) if mistake.evidence else "")


def _explains(mistake: Mistake, attempts: Attempts) -> Trial | None:
    """Return a failed trial that shows `mistake`, if it accounts for every attempt."""
    failed = {trial: attempt for trial, attempt in attempts.items() if not attempt.passed}
    if mistake.imitation:
        # Two answers that only raise alike may have nothing else in common.
        returned = [trial for trial, attempt in failed.items() if not attempt.outcome.problem]
        if returned and all(t.imitated(a.outcome, mistake.imitation) for t, a in attempts.items()):
            return returned[0]
    if mistake.symptom and (trial := _shows_symptom(mistake.symptom, failed)):
        return trial
    errors = [error_text(attempt.outcome) for attempt in failed.values()]
    if mistake.error and all(error and re.search(mistake.error, error) for error in errors):
        return next(iter(failed))
    return None


def _shows_symptom(symptom: Callable[[Attempt], Any], failed: Attempts) -> Trial | None:
    witness = None
    for trial, attempt in failed.items():
        malformed = _malformation(attempt) if attempt.got is None else None
        if malformed and malformed.kind != "complex_values":
            return None  # A wrong shape comes first, and misleads where the case is square.
        shown = None if attempt.got is None else symptom(attempt)
        if shown:
            witness = witness or trial
        elif shown is not None:
            return None
    return witness


def _has_integers(attempt: Attempt) -> bool:
    return isinstance(attempt.args[0], np.ndarray) and attempt.args[0].dtype.kind in "iu"


def _malformation(attempt: Attempt, parts: tuple[str, ...] = ()) -> Malformed | None:
    try:
        conform(attempt.outcome.value, attempt.expected, parts)
    except Malformed as malformed:
        return None if attempt.outcome.problem else malformed
    return None


def _problem(attempt: Attempt) -> Finding:
    outcome = attempt.outcome
    if outcome.problem == "not_data":
        return Finding(COMMON["wrong_type"], attempt, f"Aquí llegó un `{outcome.detail}`.")
    mistake = COMMON[str(outcome.problem)]
    if outcome.problem == "exception":
        return Finding(mistake, attempt, advice=explain_error(error_text(outcome)))
    return Finding(mistake, attempt)


def _common(exercise: Exercise, trial: Trial, attempts: Attempts, failed: Attempts) -> Finding:
    attempt = failed[trial]
    if attempt.outcome.problem:
        return _problem(attempt)
    if _swapped(trial, attempt):
        return Finding(COMMON["swapped_parts"], attempt)
    if _ignores_input(attempts):
        return Finding(COMMON["ignores_input"], attempt)
    if malformed := _malformation(attempt, exercise.parts):
        return Finding(COMMON[malformed.kind], attempt, malformed.evidence)
    if any(a.dtype.kind == "f" and not np.isfinite(a).all() for a in leaves(attempt.got)):
        return Finding(COMMON["not_finite"], attempt)
    if _only_integers_fail(attempts):
        return Finding(COMMON["integer_truncation"], attempt)
    if all(each.got is not None for each in failed.values()):
        return _arithmetic(exercise, attempt, list(failed.values()))
    return Finding(COMMON["wrong_values"], attempt)


def _swapped(trial: Trial, attempt: Attempt) -> bool:
    value = attempt.outcome.value
    if not (isinstance(value, tuple | list) and isinstance(attempt.expected, tuple)):
        return False
    orders = permutations(value) if len(value) == len(attempt.expected) else []
    return any(trial.attempt(Outcome(order)).passed for order in orders)


def _ignores_input(attempts: Attempts) -> bool:
    values = [attempt.outcome.value for attempt in attempts.values()]
    return values[0] is not None and len(values) > 2 and len(set(map(repr, values))) == 1


def _only_integers_fail(attempts: Attempts) -> bool:
    others = [attempt for attempt in attempts.values() if not _has_integers(attempt)]
    return len(others) > 1 and all(attempt.passed for attempt in others)


def _arithmetic(exercise: Exercise, attempt: Attempt, failed: list[Attempt]) -> Finding:
    """Look for one simple relation between all the wrong results and the expected ones."""
    pairs = [
        (got, expected)
        for each in failed
        for got, expected in zip(leaves(each.got), leaves(each.expected), strict=True)
        if not close(got, expected, each.case.tolerance)
    ]
    if pairs and all(expected.dtype.kind == "f" for _, expected in pairs):
        if all(close(got, expected.T) for got, expected in pairs):
            return Finding(COMMON["transposed"], attempt)
        if all(close(got, np.trunc(expected)) for got, expected in pairs):
            return Finding(COMMON["truncated"], attempt)
        for digits in range(7):
            if all(close(got, expected.round(digits), 1e-7) for got, expected in pairs):
                return Finding(COMMON["rounded"], attempt)
        factors = [np.sum(got * expected) / np.sum(expected**2) for got, expected in pairs]
        scaled = all(close(g, f * e, 2e-3) for (g, e), f in zip(pairs, factors, strict=True))
        # Any number is a multiple of any other, so single numbers must agree on the factor.
        agree = len(factors) > 1 and np.allclose(factors, factors[0], rtol=2e-3)
        if scaled and np.allclose(factors, -1, rtol=2e-3):
            return Finding(COMMON["opposite_sign"], attempt)
        if scaled and all(factors) and (agree or all(e.size > 2 for _, e in pairs)):
            evidence = f"Aquí sale {number(factors[0])} veces lo esperado."
            return Finding(COMMON["constant_factor"], failed[0], evidence)
    return Finding(COMMON["wrong_values"], attempt, _wrong_parts(exercise, attempt))


def _wrong_parts(exercise: Exercise, attempt: Attempt) -> str:
    """Say which part of a several-part result to look at: the first that is wrong by itself."""
    got, expected = attempt.got, attempt.expected
    if not isinstance(expected, dict | tuple):
        return ""
    names = list(expected) if isinstance(expected, dict) else exercise.parts
    for name, mine, right in zip(names, leaves(got), leaves(expected), strict=False):
        if not close(np.abs(mine), np.abs(right), attempt.case.tolerance):  # signs may be free
            return f"Empieza por `{name}`."
    return ""
