"""A neighbour that hangs, or is missing, stops nothing."""

import signal
import sys

import psycopg
import pytest
from django.core.management.base import CommandError

from gameportal.server import startup
from tests.support.processes import eventually, free_port
from tests.support.site import Site
from tests.support.wire import code_of, frame_with


def seated(visit, site):
    first, second = visit(site.webs[0]), visit(site.webs[-1])
    seat = first.create(clock="60+0")
    return first, seat, second.socket(second.join(seat))


def test_tables_open_and_stay_live_while_redis_is_frozen(hosted, redis, visit):
    redis.popen.send_signal(signal.SIGSTOP)
    try:
        first, seat, socket = seated(visit, hosted)
        first.act(seat, "e10", 0)
        assert frame_with(socket, 'data-ply="1"')
    finally:
        redis.popen.send_signal(signal.SIGCONT)


@pytest.mark.full
def test_the_site_starts_without_redis_and_says_so(visit):
    with Site(REDIS_URL=f"redis://:hunter2@127.0.0.1:{free_port()}") as site:
        first, seat, socket = seated(visit, site.up(worker=False))
        first.act(seat, "e10", 0)
        assert frame_with(socket, 'data-ply="1"')
        assert "Redis cannot be reached" in site.logs
        assert "hunter2" not in site.logs


def test_a_client_that_holds_rows_stops_only_the_match_that_it_holds(hosted, visit):
    (held, held_seat, _), (free, free_seat, _) = seated(visit, hosted), seated(visit, hosted)
    with psycopg.connect(hosted.environment["DATABASE_URL"]) as stalled:
        stalled.execute("SELECT * FROM gameportal_heartbeat FOR UPDATE")
        code = held_seat.split("/")[2]
        stalled.execute("SELECT * FROM gameportal_match WHERE code = %s FOR UPDATE", [code])
        assert held.post(f"{held_seat}act/", action="e10", ply=0).status_code == 503
        free.act(free_seat, "e10", 0)
        assert "lock timeout" in hosted.logs
        assert hosted.query("SELECT count(*) FROM gameportal_heartbeat")[0][0] > 1
    held.act(held_seat, "e10", 0)


def test_a_held_match_does_not_delay_the_deadlines_of_others(hosted, visit):
    held, free = (code_of(seated(visit, hosted)[1]) for _ in range(2))
    overdue = (
        "UPDATE gameportal_match SET clock_read_at = now() - interval '1 h', "
        "due_at = now() + interval '{} s' WHERE code = '{}'"
    )
    hosted.query(overdue.format(0.5, held))
    waits = hosted.logs.count("Enforcing a deadline failed")

    def is_over(code):
        return hosted.query(f"SELECT ending FROM gameportal_match WHERE code = '{code}'") != [("",)]

    with psycopg.connect(hosted.environment["DATABASE_URL"]) as stalled:
        stalled.execute("SELECT * FROM gameportal_match WHERE code = %s FOR UPDATE", [held])
        hosted.query(overdue.format(0.6, free))
        eventually(lambda: is_over(free))
        assert hosted.logs.count("Enforcing a deadline failed") == waits
    eventually(lambda: is_over(held))


def test_a_held_beat_from_before_a_set_back_counts_once(postgres):
    with Site(DATABASE_URL=postgres.new_database()) as site:
        site.migrate()
        site.query("INSERT INTO gameportal_heartbeat (beat_at) VALUES (now() + interval '1 h')")
        with psycopg.connect(site.environment["DATABASE_URL"]) as stalled:
            stalled.execute("SELECT * FROM gameportal_heartbeat FOR UPDATE")
            assert (
                site.shell(
                    "from gameportal.matches import uptime\n"
                    "heard = []\n"
                    "for _ in range(3): uptime.beat(heard.append), uptime.give_back()\n"
                    "result = len(heard)"
                )
                == 1
            )


@pytest.mark.skipif(sys.platform != "linux", reason="not even root can write in /proc")
def test_a_data_directory_that_takes_no_writes_stops_the_start(settings):
    settings.HOME = "/proc"
    with pytest.raises(CommandError, match="Cannot write to /proc"):
        startup.check_writable()


def test_frames_are_compressed(hosted, visit):
    assert [each.name for each in seated(visit, hosted)[2].protocol.extensions] == [
        "permessage-deflate"
    ]
