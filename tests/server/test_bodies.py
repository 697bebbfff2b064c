import http.client

import httpx

from arena.server.bodies import MOST_BYTES
from tests.workspace.desk import client_of


def test_a_huge_request_is_refused_before_it_is_sent(live_site):
    for header in (("Content-Length", MOST_BYTES + 1), ("Transfer-Encoding", "chunked")):
        connection = http.client.HTTPConnection(httpx.URL(live_site.url).netloc.decode())
        connection.putrequest("POST", "/accounts/login/")
        connection.putheader(*header)
        connection.putheader("Cookie", live_site.cookie(live_site.create_user("bulky")))
        connection.endheaders()
        reply = connection.getresponse()
        assert (reply.status, b"at most 32 MiB" in reply.read()) == (413, True)
        connection.close()


def test_staff_may_upload_more(live_site):
    client = client_of(live_site, live_site.create_organiser("uploader"))
    files = {"packages": ("large.zip", bytes(MOST_BYTES + 1))}
    reply = client.post("/admin/catalog/problem/import/", files=files)
    assert reply.status_code == 302 and "/work/" in reply.headers["Location"]
