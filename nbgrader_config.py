"""nbgrader's settings for this course. Put your own after the last line."""

from pathlib import Path

from sombras_grader.config import configure

c = get_config()  # noqa: F821
configure(c, Path(__file__).parent)
