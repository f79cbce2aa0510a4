"""Checks that name the mistake, hints, and a summary of progress."""

from sombras.checks.notebook import check, hint, progress, ready

__all__ = ["check", "hint", "progress", "ready"]
