"""Running many heap games into an atlas, and reading it. Only `run` needs Dask."""

from misere.survey._atlas import Atlas
from misere.survey._run import run

__all__ = ["Atlas", "run"]
