"""A synthetic class, taken through a download, grading, feedback and export."""
