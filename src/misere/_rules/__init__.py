"""What a move may leave: the rule primitive, its kinds, and their notation."""
