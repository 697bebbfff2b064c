"""Sockets check their origin, and lose access when their user does."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib.sessions.models import Session

from arena.accounts import sockets, tokens
from arena.clarifications import posting
from arena.contests.entering import add_entry
from arena.standings import consumers
from tests.access.sockets import Socket
from tests.cast import make_contest

NEWS = "/ws/contests/round/clarifications/"
STANDINGS = "/ws/contests/round/standings/public/"

pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def opens(path, **headers):
    socket = Socket(path, **headers)
    opened = await socket.open()
    await socket.close()
    return opened


def test_only_our_own_pages_and_programs_open_a_socket(settings):
    make_contest()
    assert opens(NEWS) and opens(NEWS, origin=settings.SITE_URL)
    assert opens(NEWS, origin="http://localhost:8000")
    for origin in ("http://evil.example", "http://localhost:8001", "null", ""):
        assert not opens(NEWS, origin=origin) and not opens(STANDINGS, origin=origin)
    # A name that has been pointed at the site's address.
    assert not opens(NEWS, origin="http://evil.example", host="evil.example")


def test_an_address_that_is_no_socket_is_refused():
    assert not opens("/ws/nothing/")


def new_password(user):
    user.set_password("something else entirely")
    user.save()


def deactivate(user):
    user.is_active = False
    user.save()


LOSSES = {
    "logout": ("cookie", lambda user: Session.objects.all().delete()),
    "new password": ("cookie", new_password),
    "deactivation": ("cookie", deactivate),
    "removal from the contest": ("cookie", lambda user: user.memberships.all().delete()),
    "revoked token": ("authorization", lambda user: user.tokens.all().delete()),
    "new password, with a token": ("authorization", new_password),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_socket_loses_access_with_its_user(loss, client, participant, organiser, monkeypatch):
    monkeypatch.setattr(sockets, "TRUSTED_SECONDS", 0)
    monkeypatch.setattr(consumers, "ROUND_SECONDS", 0.01)
    contest = make_contest(visibility="private")
    add_entry(contest, [participant])
    client.force_login(participant)
    credentials = {
        "cookie": f"sessionid={client.session.session_key}",
        "authorization": f"Bearer {tokens.issue(participant, 'tests')[1]}",
    }
    header, lose = LOSSES[loss]
    announce = sync_to_async(lambda text: posting.announce(contest, None, text, organiser))

    @async_to_sync
    async def listen():
        news, table = (Socket(path, **{header: credentials[header]}) for path in (NEWS, STANDINGS))
        assert await news.open() and await table.open()
        await announce("first")
        assert "first" in (await news.next())["text"]
        await sync_to_async(lose)(participant)
        await announce("second")
        for socket in (news, table):
            assert (await socket.next()).get("code") == sockets.ACCESS_CHANGED
            await socket.close()

    listen()
