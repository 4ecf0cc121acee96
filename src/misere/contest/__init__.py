"""Judging, generating, stress testing and exporting, for programs."""

from misere.contest._formats import Format
from misere.contest._judge import judge
