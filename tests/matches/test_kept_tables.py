"""A socket's move starts from the table that it last heard of."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameportal.core.text import UserError
from gameportal.matches import turns, uptime
from gameportal.matches.gate import Actor, seated
from gameportal.models import Gap
from gameportal.notices.models import Notice


def actor(chair, kept):
    return Actor(chair.code, chair.number, chair.person.player.pk, kept)


def test_a_move_reads_nothing_and_leaves_the_kept_table_as_it_was(ana, beto):
    violet, _ = ana.versus(beto, clock="300+5")
    kept = violet.table
    before, mover = kept.pack(), actor(violet, kept)
    violet.looks()
    with CaptureQueriesContext(connection) as queries:
        turns.act(mover, "e10", 0)
    assert not [
        q for q in queries if q["sql"].startswith("SELECT") and "gameportal_match" in q["sql"]
    ]
    assert (kept.pack(), violet.match.ply, violet.table.seats[0].is_looking) == (before, 1, True)


def test_a_table_that_is_out_of_date_is_read_again(ana, beto):
    violet, orange = ana.versus(beto)
    kept = violet.table
    violet.plays("e10")
    with pytest.raises(UserError, match="position has changed"):
        turns.act(actor(violet, kept), "e9,e10", 0)
    turns.act(actor(orange, kept), "j5", 1)
    assert [move.action for move in violet.table.moves] == ["e10", "j5"]


def test_the_end_knows_who_is_looking_now(ana, beto):
    violet, orange = ana.versus(beto)
    kept = violet.table
    orange.looks()
    turns.resign(actor(violet, kept))
    assert not Notice.objects.filter(player=beto.player).exists()


@pytest.mark.parametrize(
    ("pauses", "is_outage"), [([1] * 5, False), ([1, 3, 1], True), ([3, 0], True)]
)
def test_a_late_beat_is_no_outage_while_moves_get_through(
    ana, beto, wait, monkeypatch, pauses, is_outage
):
    for name in ("_own_last_beat", "_moving"):
        monkeypatch.setattr(uptime, name, None)
    chairs = ana.versus(beto, clock="300+5")
    uptime.beat(print)
    for number, seconds in enumerate(pauses):
        wait(seconds)
        chairs[number % 2].plays()
    uptime.beat(print)
    assert Gap.objects.exists() == is_outage


def test_requests_that_store_nothing_do_not_hide_an_outage(ana, beto, wait, monkeypatch):
    for name in ("_own_last_beat", "_moving"):
        monkeypatch.setattr(uptime, name, None)
    first, _ = ana.versus(beto, clock="300+5")
    uptime.beat(print)
    for _ in range(5):
        wait(1)
        with seated(actor(first, None)):
            pass
    uptime.beat(print)
    assert Gap.objects.exists()
