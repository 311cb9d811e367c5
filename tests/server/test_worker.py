import time

import pytest

from tests.support.processes import eventually
from tests.support.wire import code_of, frame_with, match_of

pytestmark = pytest.mark.full


def test_the_computer_moves_after_its_worker_is_killed_in_thought(embedded, visit):
    embedded.wait_for_computer()
    person = visit(embedded.webs[0])
    seat = person.create(opponent="computer", level=8)
    socket = person.socket(seat)
    person.act(seat, "e10", 0)
    stored = f"SELECT think_attempts, ply FROM gameportal_match WHERE code = '{code_of(seat)}'"
    eventually(lambda: embedded.query(stored) == [(1, 1)])
    embedded.worker.kill()
    assert embedded.query(stored) == [(1, 1)]
    embedded.worker.start()
    assert "Your turn" in frame_with(socket, 'data-ply="2"', 90)


def test_only_the_worker_loads_the_compiler(embedded, visit):
    def has_compiler(process):
        return any("llvmlite" in region.path for region in process.stats.memory_maps())

    embedded.wait_for_computer()
    person = visit(embedded.webs[0])
    seat = person.create(opponent="computer", level=1, seat=1)
    assert frame_with(person.socket(seat), 'data-ply="1"')
    assert (has_compiler(embedded.worker), has_compiler(embedded.webs[0])) == (True, False)
    assert embedded.worker.stats.memory_info().rss < 400e6


def test_a_flag_falls_after_a_restart_and_the_downtime_is_free(embedded, visit):
    person, web = visit(embedded.webs[0]), embedded.webs[0]
    first = person.create(clock="10+0")
    second = person.join(first)
    person.act(first, "e10", 0)
    person.act(second, "j5", 1)
    web.kill()
    time.sleep(10.5)
    web.start()
    assert 'data-status="playing"' in person.get(first).text
    ending = f"SELECT ending, winner FROM gameportal_match WHERE code = '{code_of(first)}'"
    eventually(lambda: embedded.query(ending) == [("time", 1)])
    assert "Time ran out." in person.get(match_of(first)).text
