"""Saved quotients: their format, and a verifier that shares no code with the search."""
