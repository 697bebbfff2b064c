"""A participant's side of the REST API and the WebSockets.

It uses urllib, which loads in a third of httpx's time.
"""

import json
from dataclasses import dataclass
from http.client import HTTPException
from typing import TYPE_CHECKING, Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

import click

from arena.cli._login import saved_login
from arena.cli._tables import plain

if TYPE_CHECKING:
    from websockets.sync.client import ClientConnection

TIMEOUT_SECONDS = 30
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")

site_option = click.option(
    "--site",
    metavar="URL",
    envvar="ARENA_URL",
    help="By default, the site that you are logged in to. [env: ARENA_URL]",
)
contest_option = click.option(
    "--contest",
    "-c",
    metavar="NAME",
    envvar="ARENA_CONTEST",
    help="By default, the one that you are competing in, or else practice. [env: ARENA_CONTEST]",
)


class Unreachable(click.ClickException):
    """Trying again may help."""


class Refusal(click.ClickException):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Site:
    url: str
    token: str = ""

    def get(self, path: str, **query: object) -> Any:
        return self._decode(self.download(path, **query))

    def download(self, path: str, **query: object) -> bytes:
        given = {key: value for key, value in query.items() if value is not None}
        return self._request("GET", f"{path}?{urlencode(given)}")

    def post(self, path: str, **body: object) -> Any:
        return self._decode(self._request("POST", path, json.dumps(body).encode()))

    def delete(self, path: str) -> None:
        self._request("DELETE", path)

    def socket(self, path: str) -> "ClientConnection":
        from websockets.exceptions import WebSocketException
        from websockets.sync.client import connect

        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            address = self.url.replace("http", "ws", 1) + path
            return connect(address, additional_headers=headers, max_size=None, close_timeout=1)
        except (OSError, WebSocketException) as error:
            raise Unreachable(f"Cannot open a WebSocket to {self.url}: {error}") from None

    def _request(self, method: str, path: str, body: bytes | None = None) -> bytes:
        headers = {"Content-Type": "application/json", "User-Agent": "arena"}
        request = Request(f"{self.url}/api{path}", body, headers, method=method)
        if self.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        try:
            with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
                if response.url != request.full_url:
                    moved = plain(response.url.partition("/api/")[0])
                    raise click.ClickException(f"{self.url} redirects to {moved}. Log in there.")
                content: bytes = response.read()
                return content
        except HTTPError as error:
            raise self._explain(error) from None
        except (OSError, HTTPException, UnicodeError) as error:
            cause = getattr(error, "reason", error)
            raise Unreachable(f"Cannot reach {self.url}: {cause}") from None

    def _explain(self, error: HTTPError) -> click.ClickException:
        try:
            detail = plain(json.load(error)["detail"])
        except (ValueError, LookupError, TypeError, OSError):
            if error.code >= 500:
                return Unreachable(f"{self.url} answered {error.code} {plain(error.reason)}.")
            return Refusal(error.code, f"{self._not_arena} It answered {error.code}.")
        if error.code == 401 and self.token:
            detail += f" Run `arena login {self.url}`."
        return Refusal(error.code, detail)

    def _decode(self, content: bytes) -> Any:
        try:
            return json.loads(content)
        except ValueError:
            raise click.ClickException(self._not_arena) from None

    @property
    def _not_arena(self) -> str:
        return f"{self.url} does not look like an Arena site."


def site_address(text: str) -> str:
    """From a host's name, or the address of any of the site's pages."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        scheme = parts.scheme or ("http" if parts.hostname in THIS_MACHINE else "https")
        if scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{scheme}://{parts.netloc.lower()}"
    except ValueError:
        pass
    raise click.UsageError(f"{text!r} is not a site's address, such as https://judge.example.org.")


def open_site(address: str | None, *, as_user: bool = False) -> Site:
    """The saved token goes only to the site that issued it."""
    login, url = saved_login(), address and site_address(address)
    if login and url in (None, "", login.site):
        return Site(login.site, login.token)
    if as_user:
        raise click.ClickException(f"Log in first, with `arena login {url or 'URL'}`.")
    if not url:
        raise click.ClickException("Say where the site is, with `arena login URL` or --site URL.")
    return Site(url)
