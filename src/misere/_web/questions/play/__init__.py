"""The questions of the Play view. The page holds the match, so none of them keeps anything."""
