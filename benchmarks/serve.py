"""How long a move takes on the page, for a class of 30, while a hopeless question runs.

It starts its own server on loopback. Each player plays whole games against perfect play, with
random moves. A move is one request, which the server checks and answers with its own move.
"""

import asyncio
import json
import random
import signal
import subprocess
import time
from statistics import quantiles
from urllib.parse import urlsplit

from measure import MISERE

import misere

PLAYERS = 30
SECONDS = 10
GAMES = {
    "apples": [3, 5, 7, 9],
    "kayles": [9, 14, 25],
    "nim": [10**18, 10**18 + 7, 12],
    "lasker": [6, 11, 20],
    "sub:1,3,4": [20, 31],
    "dawsons-kayles": [12, 19],
}
HOPELESS = {"game": "0.07", "heaps": ["1000"]}


class Client:
    """A bare HTTP client. A library's would take more time than the server does."""

    def __init__(self, reader, writer):
        self._reader, self._writer = reader, writer

    async def post(self, route: str, body: dict) -> tuple[dict, float]:
        content = json.dumps(body).encode()
        head = f"POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(content)}"
        started = time.perf_counter()
        self._writer.write(f"{head}\r\nContent-Type: application/json\r\n\r\n".encode() + content)
        headers = await self._reader.readuntil(b"\r\n\r\n")
        length = int(headers.partition(b"content-length: ")[2].split()[0])
        answer = await self._reader.readexactly(length)
        seconds = time.perf_counter() - started
        assert headers.startswith(b"HTTP/1.1 200"), answer
        return json.loads(answer), seconds


class Player:
    def __init__(self, client: Client, number: int):
        self._client, self._random = client, random.Random(number)
        self._name = list(GAMES)[number % len(GAMES)]
        self._game, self._heaps = misere.Game(self._name), GAMES[self._name]

    def choose(self) -> dict:
        moves = self._game.position(self._heaps).moves()
        move = self._random.choice([move for _, move in zip(range(3), moves, strict=False)])
        return {
            "game": self._name,
            "heaps": list(map(str, self._heaps)),
            "move": {"index": move.index, "name": "+".join(map(str, move.leaves or [0]))},
            "reply": "perfect",
        }

    async def move(self, request: dict) -> float:
        answer, seconds = await self._client.post("move", request)
        last = answer["turns"][-1]
        assert last["result"] or len(answer["turns"]) == 2, answer
        self._heaps = GAMES[self._name] if last["result"] else list(map(int, last["heaps"]))
        return seconds

    async def play(self, pause: float) -> list[float]:
        times, end = [], time.perf_counter() + SECONDS
        while time.perf_counter() < end:
            await asyncio.sleep(self._random.uniform(0, 2 * pause))
            times.append(await self.move(self.choose()))
        return times


async def in_volleys(players: list[Player]) -> list[float]:
    times, end = [], time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        requests = [player.choose() for player in players]
        times += await asyncio.gather(*map(Player.move, players, requests))
        await asyncio.sleep(0.1)
    return times


async def freely(players: list[Player], pause: float) -> list[float]:
    each = await asyncio.gather(*(player.play(pause) for player in players))
    return [seconds for times in each for seconds in times]


async def keep_asking(client: Client) -> None:
    while True:
        answer, _ = await client.post("solve", HOPELESS)
        assert answer["outcome"] is None


def report(name: str, times: list[float], alone: float | None = None) -> float:
    marks = quantiles(times, n=100)
    ratio = f", {marks[94] / alone:.0f} times one player's" if alone else ""
    print(
        f"  {name:<38} {len(times):6,} moves; median {marks[49] * 1000:5.1f} ms, "
        f"95% within {marks[94] * 1000:5.1f} ms{ratio}",
        flush=True,
    )
    return marks[94]


async def measure_all(port: int) -> None:
    clients = [
        Client(*await asyncio.open_connection("127.0.0.1", port)) for _ in range(PLAYERS + 1)
    ]
    players = [Player(client, number) for number, client in enumerate(clients[1:])]
    alone = report("one player, on an idle server", await freely(players[:1], 0.01))
    hopeless = asyncio.create_task(keep_asking(clients[0]))
    print(f"{PLAYERS} players, and a hopeless question:")
    report("each moves about four times a second", await freely(players, 0.25), alone)
    report("all move in the same instant", await in_volleys(players), alone)
    report("each moves as soon as it is answered", await freely(players, 0), alone)
    assert not hopeless.done(), hopeless.exception()
    hopeless.cancel()


def main() -> None:
    with subprocess.Popen([MISERE, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            asyncio.run(measure_all(urlsplit(server.stdout.readline().strip()).port))
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
