import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from limits import RateLimitItemPerHour
from websockets import CloseCode

from gameportal.core.refusals import TooManyError
from gameportal.server import set_back
from gameportal.web import throttle
from gameportal.web.windows import LocalWindows
from tests.support.site import Site
from tests.support.wire import close_code, frame_with


@pytest.fixture(scope="module")
def site(postgres, redis):
    limits = "sockets_per_player=2 sockets_per_address=4 exports=3"
    database = postgres.new_database()
    with Site(DATABASE_URL=database, REDIS_URL=redis.new_database(), GAMEPORTAL_LIMITS=limits) as s:
        s.migrate()
        for _ in range(2):
            s.serve()
        yield s


@pytest.mark.full
def test_a_rate_limit_holds_across_processes(site, visit):
    visitors = [visit(web) for web in site.webs] * 2
    answers = [visitor.get("/history/export/") for visitor in visitors]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert "allowed 3 times an hour" in answers[-1].text


@pytest.mark.full
def test_sockets_per_player_and_per_address(site, visit):
    player, neighbour = visit(site.webs[1]), visit(site.webs[1])
    seat = player.create()
    for visitor, path in ((player, seat), (neighbour, "/lobby/")):
        for _ in range(2):
            assert visitor.socket(path).recv(30)
        assert close_code(visitor.socket(path)) == 4429


@pytest.mark.full
def test_a_large_or_hasty_socket_message_closes_the_socket(site, visit):
    visitor = visit(site.webs[0])
    large, hasty = visitor.socket("/site/"), visitor.socket("/site/")
    large.send(Random(0).randbytes(2000).hex())
    assert close_code(large) == CloseCode.ABNORMAL_CLOSURE
    packed = visitor.socket("/site/")
    packed.send("x" * 2000)
    assert close_code(packed) == 4429
    hasty.send("ping")
    assert frame_with(hasty, "data-now")
    for _ in range(61):
        hasty.send("ping")
    assert close_code(hasty) == 4429


@pytest.mark.full
def test_a_large_request_is_refused(site, visit):
    visitor = visit(site.webs[0])
    assert visitor.post("/play/blokus/", name="x" * 70_000).status_code == 413
    assert visitor.post("/import/", text="x" * 1_100_000).status_code == 413


@pytest.mark.full
def test_a_huge_upload_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.webs[0].port), 10) as connection:
        connection.sendall(
            b"POST /import/ HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def is_allowed():
    with suppress(TooManyError):
        throttle.limit_mail_to("ana@example.org")
        return True
    return False


def test_a_window_does_not_stay_shut_when_the_time_is_set_back(
    settings, redis, db, django_capture_on_commit_callbacks
):
    settings.REDIS_URL = redis.new_database()
    throttle.in_redis.cache_clear()
    while is_allowed():
        pass
    with django_capture_on_commit_callbacks(execute=True):
        set_back.follow(timedelta(hours=1))
    assert is_allowed()
    assert not all(is_allowed() for _ in range(100))
    throttle.in_redis.cache_clear()


def test_threads_share_a_window_that_opens_again_and_is_then_forgotten(monkeypatch):
    windows, limit, now = LocalWindows(), RateLimitItemPerHour(500), time.monotonic()
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(lambda _: windows.hit(limit, ("ana",)), range(2000))) == 500
    assert windows.hit(limit, ("beto",))
    monkeypatch.setattr(time, "monotonic", lambda: now + 3590)
    assert not windows.hit(limit, ("ana",))
    monkeypatch.setattr(time, "monotonic", lambda: now + 3700)
    assert windows.hit(limit, ("ana",))
    assert len(windows) == 1
