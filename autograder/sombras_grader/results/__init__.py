"""An assignment's results as export, feedback and the report see them."""
