import csv
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.processes import eventually
from tests.support.site import Site
from tests.support.wire import close_code, code_of, frame_with


def gather(visit, web, size, game="blokus"):
    organiser, people = visit(web).sign_up(), [visit(web) for _ in range(size)]
    url = organiser.post("/t/new/", name="Club", game=game, clock="600+0", rounds=9).headers[
        "Location"
    ]
    for number, person in enumerate(people):
        assert person.post(f"{url}join/", name=f"Pupil {number}").status_code == 302
    return organiser, people, url


def seats(people, url):
    return {person.get(f"{url}play/").headers["Location"]: person for person in people}


@pytest.mark.full
def test_presses_at_once_pair_one_round_and_a_move_redraws_one_board(hosted, visit):
    organiser, people, url = gather(visit, hosted.webs[0], 6)
    projector = visit(hosted.webs[1]).socket(f"{url}projector/")
    with ThreadPoolExecutor() as pool:
        presses = pool.map(lambda _: organiser.post(f"{url}next/").status_code, range(4))
    assert sorted(presses) == [302, 409, 409, 409]
    assert frame_with(projector, "small-board").count("small-board") == 3
    seat, mover = next(pair for pair in seats(people, url).items() if "/seat/0/" in pair[0])
    mover.act(seat, "e10", 0)
    frame = frame_with(projector, 'data-ply="1"')
    assert re.findall(r'id="board-(\w+)"', frame) == [code_of(seat)]


def test_a_seat_that_is_handed_over_shows_its_cards_to_the_old_phone_no_more(workerless, visit):
    organiser, people, url = gather(visit, workerless.webs[0], 2, "cardbattle")
    organiser.post(f"{url}next/")
    old_phone = people[0].socket(people[0].get(f"{url}play/").headers["Location"])
    page = re.search(r'href="([^"]+/players/\d+/)">Pupil 0', organiser.get(url).text)[1]
    link = re.search(r'value="http://[^/]+([^"]+/back/[^"]+)"', organiser.get(page).text)[1]
    assert visit(workerless.webs[0]).post(link).status_code == 302
    assert close_code(old_phone) == 4401


@pytest.mark.full
@pytest.mark.parametrize("setup", ["embedded", "hosted"])
def test_a_kill_as_a_round_starts_or_ends_leaves_one_set_of_pairings(request, setup, visit):
    settings = {}
    if setup == "hosted":
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with Site(**settings) as site, ThreadPoolExecutor() as pool:
        web = site.up().webs[0]
        organiser, people, url = gather(visit, web, 20)

        def killed_during(step, delay):
            press = pool.submit(step)
            time.sleep(delay)
            for process in (web, site.worker):
                process.kill()
            press.exception()
            for process in (web, site.worker):
                process.start()

        for number, delay in enumerate((0.02, 0.06, 0.12, 0.25), 1):
            killed_during(lambda: organiser.post(f"{url}next/"), delay)
            organiser.post(f"{url}next/", round=number - 1)
            counts = (
                "SELECT count(*) FROM tournaments_pairing UNION ALL "
                "SELECT count(*) FROM gameportal_match"
            )
            assert site.query(counts) == [(10 * number,)] * 2
            *others, (seat, last) = (
                pair for pair in seats(people, url).items() if "/1/" in pair[0]
            )
            for other_seat, person in others:
                person.post(f"{other_seat}resign/")
            killed_during(lambda: last.post(f"{seat}resign/"), delay / 3)  # noqa: B023
            last.post(f"{seat}resign/")
            eventually(lambda: "All its games have ended" in organiser.get(url).text, 60)
            rows = csv.DictReader(organiser.get(f"{url}standings.csv").text.splitlines())
            assert sum(float(row["points"]) for row in rows) == 10 * number
