"""Grundy values, and the test of whether they also decide misère play."""
