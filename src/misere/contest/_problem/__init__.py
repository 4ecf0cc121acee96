"""A `Problem`: reading its input from a file, or inventing it."""
