"""Grades out: a table of our own, or the teacher's sheet filled in."""
