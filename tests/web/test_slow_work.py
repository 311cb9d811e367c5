"""Nobody waits for someone else's slow work. Here it never ends until the test says so."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameportal.display import exports
from gameportal.models import Match
from gameportal.web import slow_work
from tests.support.environment import PASSWORD
from tests.support.people import unzipped
from tests.support.processes import eventually
from tests.support.site import Site
from tests.support.wire import frame_with


@pytest.mark.full
def test_pages_and_moves_go_on_while_sign_ups_imports_and_downloads_are_stuck(postgres, visit):
    """On PostgreSQL, where the crowd is also larger than the pool of connections."""
    database = postgres.new_database()
    with Site(DATABASE_URL=database, DJANGO_SETTINGS_MODULE="gameportal.settings") as site:
        site.migrate()
        web = site.serve(program=[sys.executable, "-m", "tests.support.stalling"])
        player, passwords = visit(web), {"password1": PASSWORD, "password2": PASSWORD}
        slow = [
            partial(visit(web).post, "/accounts/signup/", username=uuid4().hex, **passwords)
            for _ in range(30)
        ]
        slow += [partial(visit(web).post, "/import/", text="55a0") for _ in range(4)]
        slow += [partial(visit(web).get, "/history/export/") for _ in range(6)]
        with ThreadPoolExecutor(len(slow)) as pool:
            try:
                crowd = [pool.submit(request) for request in slow]
                kinds = "hashing", "reading", "writing"
                eventually(lambda: all(kind in site.logs for kind in kinds))
                # They have all arrived once each has its thread.
                eventually(lambda: web.stats.num_threads() > len(slow))
                seat = player.create()
                player.join(seat)
                socket = player.socket(seat)
                socket.send(json.dumps({"action": "e10", "ply": 0}))
                assert frame_with(socket, 'data-ply="1"')
                assert player.get("/").status_code == 200
                assert not any(request.done() for request in crowd)
                assert site.logs.count("hashing") <= slow_work.HASHING.width
                assert site.logs.count("reading") == site.logs.count("writing") == 1
            finally:
                for kind in kinds:
                    (site.home / kind).touch()
        assert [request.result().status_code for request in crowd] == [302] * 34 + [200] * 6


@pytest.mark.parametrize("url", ["/history/export/", "/accounts/data/", "admin"])
def test_a_download_streams_with_the_same_queries_for_each_batch(url, staff, beto, monkeypatch):
    def queries(batch):
        monkeypatch.setattr(exports, "BATCH", batch)
        everything = {
            "action": "export_csv",
            "_selected_action": [m.pk for m in Match.objects.all()],
        }
        answer = (
            staff.post("/admin/gameportal/match/", everything) if url == "admin" else staff.get(url)
        )
        assert answer.streaming
        with CaptureQueriesContext(connection) as made:
            text = answer.getvalue().decode() if url == "admin" else str(unzipped(answer))
        assert all(match.code in text for match in matches)
        return len(made)

    matches = [staff.versus(beto)[0].match for _ in range(2)]
    one_small_batch = queries(100)
    matches += [staff.versus(beto)[0].match for _ in range(10)]
    assert queries(100) == one_small_batch
    assert queries(4) - queries(6) == queries(6) - queries(12) > 0
