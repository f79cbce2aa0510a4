"""The command line and all that an instructor runs."""
