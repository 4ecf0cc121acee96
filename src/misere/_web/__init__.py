"""The server of `misere serve`, and its page. Only `questions` and `games` meet a Game."""
