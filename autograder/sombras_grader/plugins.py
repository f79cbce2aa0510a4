"""Makes nbgrader's own feedback and export as safe as the `sombras` commands."""

from traitlets.config import Config


def configure(c: Config) -> None:
    """Name the plugins by path, so that only the command that needs one imports it."""
    c.GenerateFeedback.exporter_class = "sombras_grader.feedback.exporter.PageExporter"
    c.GenerateFeedback.preprocessors = []
    c.ExportApp.plugin_class = "sombras_grader.export.plugin.SafeCsvExport"
