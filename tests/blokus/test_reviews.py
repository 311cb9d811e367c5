import sys
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from blokus import rules
from blokus.models import Review
from gameportal.jobs.queue import Queue
from gameportal.jobs.runner import run_next
from tests.support.people import Chair, refusal

# Violet's single square is a plain blunder.
GAME = "(;GM[Blokus Duo];B[e8,d9,e9,f9,e10];W[i4,h5,i5,j5,i6];B[d11];W[h7,g8,h8,h9,i9])"


@pytest.fixture
def code(guest):
    return guest.imports(GAME).split("/")[2]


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
    assert page.context["sides"][0][1][0]["ply"] == 3
    assert 3 in page.context["better_moves"]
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
    codes = [guest.imports(GAME.replace("]", f"]PB[{n}]", 1)).split("/")[2] for n in range(4)]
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
