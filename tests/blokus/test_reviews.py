import sys
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from blokus import records, rules
from blokus.models import Review
from blokus.records.sgf_terms import upside_down
from blokus.records.tree import Mark
from gameportal.jobs.queue import Queue
from gameportal.jobs.runner import run_next
from tests.support.people import Chair, let_worker_work, play_on, refusal
from tests.support.staging import BLUNDER


@pytest.fixture
def code(guest):
    return guest.imports(BLUNDER).split("/")[2]


@pytest.mark.full
def test_a_review_is_made_step_by_step_and_finds_the_blunder(guest, code):
    url = f"/blokus/{code}/review/"
    assert '<progress max="5" value="0">' in guest.post(url).text
    assert "The review is queued" in guest.read(url)
    assert run_next(Queue.ENGINE)
    assert 'value="1"' in guest.read(url)
    assert "queued" not in guest.read(url)
    while run_next(Queue.ENGINE):
        pass
    page = guest.get(url)
    assert page.context["sides"][0]["mistakes"][0].ply == 3
    assert 'data-at="3" data-better="M' in page.text
    assert len(Review.objects.get().opinions) == 5


def test_a_review_whose_worker_died_is_taken_up_again(guest, code, wait, monkeypatch):
    guest.post(f"/blokus/{code}/review/")
    with monkeypatch.context() as patch:
        patch.setattr("blokus.engine.player.analyse", lambda state: sys.exit())
        with pytest.raises(SystemExit):
            run_next(Queue.ENGINE)
    assert not run_next(Queue.ENGINE)
    wait(21)
    assert run_next(Queue.ENGINE)


def test_only_a_few_reviews_may_wait(guest):
    codes = [guest.imports(BLUNDER.replace("]", f"]PB[{n}]", 1)).split("/")[2] for n in range(4)]
    assert [guest.post(f"/blokus/{c}/review/").status_code for c in codes] == [200, 200, 200, 429]


def test_play_from_here_takes_the_side_to_move(guest, code):
    chair = Chair(guest, guest.post(f"/blokus/{code}/3/play/", {"level": 4}))
    assert (chair.number, chair.table.seats[0].level) == (1, 4)
    assert rules.scores(chair.table.state) == (83, 84)
    chair.plays()
    chair.does("takeback/offer")
    assert rules.scores(chair.table.state) == (83, 84)


def test_a_running_match_gets_no_help_even_through_a_copy(ana, beto):
    violet, orange = ana.versus(beto)
    violet.plays()
    copy = beto.imports(beto.read(f"/m/{orange.code}/record/")).split("/")[2]
    for code in (orange.code, copy):
        for path in ("review", "1/play"):
            assert refusal(beto.post(f"/blokus/{code}/{path}/")) == (403, "no_help")
    assert refusal(orange.tries("hint")) == (403, "no_help")
    orange.does("resign")
    assert beto.post(f"/blokus/{copy}/review/").status_code == 200


def test_each_position_has_its_pictures(guest, code):
    drawn = ElementTree.fromstring(guest.read(f"/blokus/{code}/3.svg"))
    assert len(drawn.findall("{*}g/{*}path")) == 3
    assert f"/blokus/{code}/2.png" in guest.read(f"/m/{code}/at/2/")
    preview = Image.open(BytesIO(guest.get(f"/blokus/{code}/2.png").content))
    assert preview.getpixel((4 * 40 + 20, 4 * 40 + 20)) == (0x74, 0x43, 0xE0)


def test_playing_on_seats_me_on_my_own_side_even_from_the_end(ana, beto):
    play_on(chairs := ana.versus(beto))
    for ply in (3, chairs[0].match.ply):
        url = f"/blokus/{chairs[0].code}/{ply}/play/"
        chair = Chair(ana, ana.post(url, {"level": 1, "side": "own"}))
        assert (chair.number, chair.table.state.turn) == (0, 0)
        assert len(chair.table.state.placed) in range(2, ply)


@pytest.mark.full
def test_a_mistake_is_retried_explained_and_exported(guest, code):
    url = f"/blokus/{code}/3/retry/"
    assert guest.get(url).url == f"/m/{code}/at/3/"
    guest.post(f"/blokus/{code}/review/")
    let_worker_work(Queue.ENGINE)
    page = guest.get(url)
    mistake = page.context["mistake"]
    assert 'data-order="01"' in page.text
    assert page.context["position"]["near"] == 0
    assert "The red outline was played." in page.text

    def step(action):
        return guest.post(url, {"action": action}).context["step"]

    assert (step("d11"), step(rules.notate(mistake.better)), step("f11")) == (
        "bad",
        "good",
        "judging",
    )
    let_worker_work(Queue.ENGINE)
    assert step("f11") == "bad"
    assert refusal(guest.post(url, {"action": "a1"})) == (422, "corner")
    assert "a piece of size 1, where one of 5 was best" in guest.read(f"{url}?best=1")
    let_worker_work(Queue.ENGINE)
    assert len(guest.get(f"{url}?best=1").context["sketches"]) > 1

    (tree,) = records.read_trees(guest.read(f"/blokus/{code}/review/record/"))
    played, better = map(tree.node, tree.main_line()[2].children)
    assert (played.move.squares, played.mark) == ("d11", Mark.BAD)
    assert "The chance of winning fell" in played.comment
    assert better.move.placement == mistake.better


def test_another_move_as_good_as_the_computers_counts(guest):
    # The board is symmetrical, so the best first move has a twin on the other start point.
    code = guest.imports("(;GM[Blokus Duo];B[e10])").split("/")[2]
    guest.post(f"/blokus/{code}/review/")
    let_worker_work(Queue.ENGINE)
    url = f"/blokus/{code}/1/retry/"
    twin = {"action": rules.notate(upside_down(guest.get(url).context["mistake"].better))}
    guest.post(url, twin)
    let_worker_work(Queue.ENGINE)
    assert "about as good as the computer" in guest.post(url, twin).text
