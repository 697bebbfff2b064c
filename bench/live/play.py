"""A move's round trip on /ws/play/bandit/, beside that of a bare WebSocket echo."""

import threading
import time
from statistics import median, quantiles

from websockets.sync.client import ClientConnection, connect
from websockets.sync.server import ServerConnection, serve

from bench._report import duration, met, print_table
from tests.live_site import Site
from tests.play.arcade import add_bandit

GAMES, MOVES = 15, 40


def round_trips(socket: ClientConnection) -> list[float]:
    times = []
    for move in range(MOVES):
        began = time.perf_counter()
        socket.send(str(move % 5 + 1))
        socket.recv()
        times.append(time.perf_counter() - began)
    return times


def echo(socket: ServerConnection) -> None:
    for message in socket:
        socket.send(message)


def measure(site: Site) -> None:
    address = f"{site.socket_url}/ws/play/{add_bandit(site, 'bandit')}/"
    site.wait_for_verdict(site.submit(site.create_user("player"), "bandit", "pass"))
    deals, moves, echoes = [], [], []
    with serve(echo, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for _ in range(GAMES):
            began = time.perf_counter()
            with connect(address) as socket:
                socket.recv(), socket.recv()
                deals.append(time.perf_counter() - began)
                moves += round_trips(socket)
            with connect(f"ws://127.0.0.1:{server.socket.getsockname()[1]}") as socket:
                echoes += round_trips(socket)
    timed = {"A move": moves, "A bare echo": echoes, "Dealing a fresh game": deals}
    rows = (
        [name, duration(median(times)), duration(quantiles(times, n=20, method="inclusive")[-1])]
        for name, times in timed.items()
    )
    print_table(f"Playing {GAMES} games", ["", "Median", "95th percentile"], rows)
    print(f"\nA move takes {median(moves) / median(echoes):.1f} bare echoes.")
    print(met("Under 5 ms a move", median(moves) < 0.005))
