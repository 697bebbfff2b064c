"""Who may play what, and the deal that starts a game."""

import secrets

from django.http import Http404
from django.utils.crypto import salted_hmac

from arena.accounts.models import Viewer
from arena.contests.access import Seat, take_seat
from arena.dispatch.store import site_store
from arena.web.rates import Rate
from judge.authoring.seeds import derive_seed
from judge.play.protocol import Deal, files_of, for_play
from judge.problem import Problem

GAMES = Rate("games", 90, 60)


class NoGame(Exception):
    """Its text is for the player."""


def open_game(user: Viewer, slug: str, contest: str | None = None) -> tuple[Problem, Seat]:
    """Fetch and authorise together: whoever sees a problem may play it."""
    seat = take_seat(user, contest)
    revision = seat.problem(slug).problem.current
    playable = revision and for_play(revision.manifest)
    if not playable:
        raise Http404("This problem cannot be played.")
    return playable, seat


def deal(problem: Problem, player: str) -> Deal:
    """`player` is an account or an address. Hosts are told only enough to count its games."""
    GAMES.spend(player)
    files = files_of(problem, site_store())
    if files is None:
        raise NoGame("This problem's files are too large to be played here.")
    return Deal(
        game=secrets.token_hex(16),
        player=salted_hmac("player", player, algorithm="sha256").hexdigest()[:16],
        problem=problem,
        files=files,
        seed=derive_seed(secrets.token_bytes(), "play"),
    )
