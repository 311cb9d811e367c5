import pytest
from django.utils import timezone

from gameportal.matches import deadlines, uptime
from gameportal.models import Gap, Match, Seat
from gameportal.server import set_back
from tests.support.people import let_computer_think, let_worker_keep_time, play_on, refusal


@pytest.fixture
def chairs(ana, beto, wait):
    """Both have moved, so violet's minute is running."""
    chairs = ana.versus(beto, clock="60+2")
    wait(20)
    play_on(chairs, 2)
    return chairs


def test_clocks_start_once_both_have_acted(chairs, wait):
    assert chairs[0].match.time_left == [60_000, 60_000]
    wait(5)
    chairs[0].plays()
    assert chairs[0].match.time_left == [57_000, 60_000]
    assert refusal(chairs[0].tries("abort")) == (409, "under_way")


def test_the_increment_comes_once_per_turn(ana, beto, wait):
    first, second = ana.versus(beto, "cardbattle", clock="60+10")
    first.plays("end")
    second.plays("end")
    wait(1)
    first.plays(f"place {first.table.state.sides[0].hand[0].code} attack 1")
    first.plays("barrier 1")
    assert first.match.time_left[0] == 59_000
    first.plays("end")
    assert first.match.time_left[0] == 69_000


def test_days_per_turn_start_afresh(ana, beto, wait):
    chairs = ana.versus(beto, clock="1d")
    play_on(chairs, 2)
    wait(80_000)
    chairs[0].plays()
    assert chairs[0].match.time_left == [86_400_000] * 2


def test_a_flag_falls_with_nobody_there(chairs, wait):
    wait(59.9)
    let_worker_keep_time()
    assert chairs[0].match.status == "playing"
    wait(0.2)
    let_worker_keep_time()
    match = chairs[0].match
    assert (match.ending, match.winner, match.time_left[0]) == ("time", 1, 0)


def test_a_late_move_is_refused_and_the_flag_stands(chairs, wait):
    wait(61)
    assert refusal(chairs[0].tries("act", action="a1", ply=2)) == (409, "match_over")
    assert chairs[0].match.ending == "time"


def test_a_no_show_aborts_a_timed_match_only(ana, beto, wait):
    timed, untimed = ana.versus(beto, clock="60+0")[0], ana.versus(beto)[0]
    timed.plays()
    wait(61)
    let_worker_keep_time()
    assert (timed.match.ending, timed.match.rated) == ("aborted", False)
    assert untimed.match.status == "playing"


def test_downtime_is_not_charged(chairs, wait):
    wait(10)
    let_worker_keep_time()
    wait(3600)
    deadlines.keep_time()
    uptime.beat(set_back.follow)
    deadlines.keep_time()
    wait(1)
    chairs[0].plays()
    assert chairs[0].match.time_left[0] == 60_000 - 11_000 + 2_000


def test_a_move_that_arrives_ahead_of_the_first_heartbeat_is_not_flagged(chairs, wait):
    uptime.beat(set_back.follow)
    wait(3600)
    chairs[0].plays()
    assert chairs[0].match.time_left[0] == 62_000


def test_downtime_is_given_back_in_batches_and_only_once(chairs, ana, beto, wait, monkeypatch):
    others = ana.versus(beto, clock="60+2")
    play_on(others, 2)
    monkeypatch.setattr(uptime, "_BATCH", 1)
    wait(10)
    uptime.beat(set_back.follow)
    wait(30)
    uptime.beat(set_back.follow)
    for waiting in (1, 0, 0):
        uptime.give_back()
        assert Match.objects.filter(clock_read_at__lt=timezone.now()).count() == waiting
    assert (others[0].match.time_left[0], Gap.objects.count()) == (50_000, 0)


def test_a_stall_in_the_middle_of_a_beat_is_not_charged(chairs, wait, monkeypatch):
    uptime.beat(set_back.follow)
    between = uptime._between
    with monkeypatch.context() as patch:
        patch.setattr(uptime, "_between", lambda *moments: (between(*moments), wait(3600))[0])
        uptime.beat(set_back.follow)
    chairs[0].plays()
    assert chairs[0].match.time_left[0] == 62_000


def test_when_the_time_is_set_back_flags_fall_and_the_computer_moves(chairs, guest, wait):
    wait(10)
    alone = guest.create("cardbattle", opponent="computer", seat=1)
    uptime.beat(set_back.follow)
    wait(-3600)
    uptime.beat(set_back.follow)
    uptime.give_back()
    wait(49)
    let_worker_keep_time()
    assert chairs[0].match.status == "playing"
    wait(2)
    let_worker_keep_time()
    assert chairs[0].match.ending == "time"
    assert alone.match.think_at < timezone.now()


def test_the_computer_is_never_flagged(guest, wait):
    chair = guest.create("cardbattle", opponent="computer", clock="10+0")
    chair.plays("end")
    let_computer_think(chair)
    wait(100)
    let_worker_keep_time()
    assert chair.match.status == "playing"


def test_a_win_can_be_claimed_only_from_someone_who_has_left(ana, beto, wait):
    violet, orange = chairs = ana.versus(beto, clock="600+0")
    play_on(chairs, 2)
    wait(100)
    Seat.objects.filter(number=0).update(present_until=timezone.now())
    wait(59)
    assert refusal(orange.tries("claim")) == (409, "not_abandoned")
    wait(2)
    assert refusal(violet.tries("claim")) == (409, "not_abandoned")
    orange.does("claim")
    assert (orange.match.ending, orange.match.winner) == ("abandoned", 1)
