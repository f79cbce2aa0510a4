"""What a check concludes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    """The result for one exercise. Every field is plain text that its student may read."""

    exercise: str
    passed: bool
    mistake: str = ""  # a stable English id, such as "divides_by_n"; empty on a pass
    title: str = ""  # the mistake's short Spanish name, the same for everyone who makes it
    message: str = ""  # Spanish; `backticks` mark code
    example: str = ""  # preformatted: a failing visible case, or the line that raised
    lesson: str = ""  # the notebook to reread, such as "02_covarianza_y_pca"
    section: str = ""  # a heading of that notebook


class CheckFailed(AssertionError):
    """Raised for a failed check while a notebook is being graded or validated."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(f"{verdict.exercise}: {verdict.message}")
        self.verdict = verdict

    def _render_traceback_(self) -> list[str]:
        # IPython shows this instead of the frames, which would quote hidden tests.
        return [f"✗ {self}"]
