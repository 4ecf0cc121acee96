"""Game, Position and a match in progress: the only door to the engine."""
