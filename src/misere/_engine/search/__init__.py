"""Exact search, for positions beyond every table within reach."""
