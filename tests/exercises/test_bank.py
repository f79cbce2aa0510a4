import pytest

from sombras.checks.catalog import ASSIGNMENTS
from sombras.checks.exercise import Exercise
from tests.support.answers import bank, solution_entries, verdict_of

BANK = bank()
RIGHT = solution_entries() + [entry for entry in BANK if entry.expected == "right"]
WRONG = [entry for entry in BANK if entry.expected != "right"]
EXERCISES = [
    pytest.param(item, id=f"{assignment}-{item.name}")
    for assignment, items in ASSIGNMENTS.items()
    for item in items
    if isinstance(item, Exercise)
]


def failures(entries, seeds):
    verdicts = ((entry, seed, verdict_of(entry, seed)) for seed in seeds for entry in entries)
    return [f"{entry}, seed {seed}: {v.mistake}" for entry, seed, v in verdicts if not v.passed]


@pytest.mark.parametrize("entry", RIGHT, ids=str)
def test_a_right_answer_passes(entry):
    assert failures([entry], range(3)) == []


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_right_answers_pass_under_200_seeds(exercise):
    assert failures([each for each in RIGHT if each.exercise == exercise.name], range(200)) == []


@pytest.mark.parametrize("entry", WRONG, ids=str)
def test_a_wrong_answer_is_told_its_own_mistake(entry):
    for seed in range(2):
        verdict = verdict_of(entry, seed)
        assert (verdict.passed, verdict.mistake) == (False, entry.expected), verdict.message


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_no_seed_lets_a_wrong_answer_pass(exercise):
    entries = [entry for entry in WRONG if entry.exercise == exercise.name]
    assert len(failures(entries, range(25))) == 25 * len(entries)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_bank_covers_the_exercise(exercise):
    wrong = [entry for entry in WRONG if entry.exercise == exercise.name]
    assert sum(entry.exercise == exercise.name for entry in RIGHT) >= 3  # with the solution
    assert sum(entry.from_prompt for entry in wrong) >= 3
    assert {mistake.id for mistake in exercise.mistakes} <= {entry.expected for entry in wrong}


def test_half_of_the_wrong_answers_were_written_from_the_prompt_alone():
    assert 2 * sum(entry.from_prompt for entry in WRONG) >= len(WRONG)
