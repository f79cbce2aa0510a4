"""Moodle's, Canvas's and plain downloads. A platform is one module with a `read` function."""

from sombras_grader.downloads.intake import Intake, take_in

__all__ = ["Intake", "take_in"]
