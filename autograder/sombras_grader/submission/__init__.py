"""From the files that a student handed in to a plan of what to run. None of her code runs here."""
