"""Makes nbgrader's own feedback, export and regeneration as safe as the `sombras` commands."""

from pathlib import Path

from traitlets.config import Config


def configure(c: Config) -> None:
    """Name the plugins by path, so that only the command that needs one imports it."""
    c.GenerateFeedback.exporter_class = "sombras_grader.feedback.exporter.PageExporter"
    c.GenerateFeedback.preprocessors = []
    c.ExportApp.plugin_class = "sombras_grader.export.plugin.SafeCsvExport"
    c.GenerateAssignment.pre_convert_hook = f"{__name__}.follow_source"


def follow_source(notebooks: list[str], **_: object) -> None:
    """Enter added and removed cells in the gradebook before nbgrader regenerates an assignment.

    Once there are submissions, nbgrader would refuse them after deleting the released notebook.
    """
    from sombras_grader.course import Course
    from sombras_grader.grading.registry import register
    from sombras_grader.results.scores import read_scores

    folder = Path(notebooks[0]).parent
    course = Course.find(folder)
    if read_scores(course.root / "gradebook.db", folder.name)[1]:
        register(course, folder.name)
