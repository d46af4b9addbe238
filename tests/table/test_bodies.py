"""Bodies as the real server takes them in."""

from http.client import HTTPConnection

from tests.table.wire import call


def test_a_chunked_body_is_read_whole(live, cast):
    chunks = iter([b'{"text": "In ', b"two", b' parts"}'])
    status, event = call(live, cast.owner.token, "POST", cast.route("messages/"), chunks)
    assert (status, event["data"]["text"]) == (201, "In two parts")


def test_an_oversize_body_is_refused_whether_or_not_it_states_its_length(live, cast, settings):
    start, too_much = cast.last_event, settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1
    for body, headers in ((iter([b" " * too_much]), {}), (None, {"Content-Length": str(10**12)})):
        status, error = call(live, cast.owner.token, "POST", cast.route("messages/"), body, headers)
        assert (status, error["code"]) == (413, "too_large")
    assert cast.last_event == start


def test_a_strangers_upload_is_refused_before_it_is_sent(live):
    server = HTTPConnection("127.0.0.1", live.port, timeout=10)
    server.request("POST", "/api/v1/campaigns/import/", headers={"Content-Length": str(400 * 2**20)})
    assert server.getresponse().status == 401
    server.close()
