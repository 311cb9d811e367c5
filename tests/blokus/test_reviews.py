import sys
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from blokus import records, rules
from blokus.records.sgf_terms import upside_down
from blokus.records.tree import Mark
from gameportal.jobs.queue import Queue
from gameportal.jobs.runner import run_next
from gameportal.learning.models import Review
from gameportal.models import Match
from tests.support.people import Chair, let_worker_work, play_on, refusal
from tests.support.staging import BLUNDER


@pytest.fixture
def code(guest):
    return guest.imports(BLUNDER).split("/")[2]


@pytest.mark.full
def test_a_review_is_made_step_by_step_and_finds_the_blunder(guest, code):
    url = f"/blokus/{code}/review/"
    assert '<progress max="4" value="0">' in guest.post(url).text
    assert "The review is queued" in guest.read(url)
    assert run_next(Queue.ENGINE)
    assert 'value="1"' in guest.read(url)
    assert "queued" not in guest.read(url)
    while run_next(Queue.ENGINE):
        pass
    page = guest.get(url)
    assert page.context["sides"][0]["moments"][0][:2] == (3, "big-first")
    assert page.text.count("data-idea=") == sum(
        len(side["moments"]) for side in page.context["sides"]
    )
    assert 'href="/learn/blokus/big-first/"' in page.text
    assert len(Review.objects.get().steps) == 4


def test_a_review_whose_worker_died_is_taken_up_again(guest, code, wait, monkeypatch):
    guest.post(f"/blokus/{code}/review/")
    with monkeypatch.context() as patch:
        patch.setattr("blokus.coach.measuring.judge", lambda *given: sys.exit())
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
    page, better = guest.get(url), Review.objects.get().judgements[2].better
    assert 'data-order="01"' in page.text
    assert "You spent a piece of 1" in page.text
    assert better not in page.text

    def course(action):
        return guest.post(url, {"action": action}).context["course"]

    assert [course(move).standing for move in ("d11", better, "f11")] == [
        "failed",
        "solved",
        "judging",
    ]
    assert "You spent" not in course(better).remark
    let_worker_work(Queue.ENGINE)
    assert course("f11").standing == "failed"
    assert {"faulty", "reply"} <= {mark.kind for mark in course("f11").marks}
    assert refusal(guest.post(url, {"action": "a1"})) == (422, "corner")
    assert [better in guest.post(url, {"help": step}).text for step in ("idea", "move")] == [
        False,
        True,
    ]

    (tree,) = records.read_trees(guest.read(f"/blokus/{code}/review/record/"))
    played, instead = map(tree.node, tree.main_line()[2].children)
    assert (played.move.squares, played.mark, instead.move.squares) == ("d11", Mark.BAD, better)
    assert "A small piece spent early" in played.comment


def test_another_move_as_good_as_the_computers_counts(guest):
    # The board is symmetrical, so the best first move has a twin on the other start point.
    code = guest.imports("(;GM[Blokus Duo];B[e10])").split("/")[2]
    guest.post(f"/blokus/{code}/review/")
    let_worker_work(Queue.ENGINE)
    url, better = f"/blokus/{code}/1/retry/", Review.objects.get().judgements[0].better
    twin = {"action": rules.notate(upside_down(rules.parse(better)))}
    guest.post(url, twin)
    let_worker_work(Queue.ENGINE)
    assert guest.post(url, twin).context["course"].standing == "solved"


def test_playing_on_keeps_the_found_move_and_the_level(guest):
    old = guest.create(opponent="computer", level=3)
    old.does("resign")
    new = Chair(guest, guest.post(f"/blokus/{old.code}/0/play/", {"action": "e10,f10"}))
    assert (new.number, new.table.seats[1].level, new.match.to_move) == (0, 3, 1)
    assert rules.pieces_of(new.table.state, 0) == "e10,f10"


def test_a_review_from_an_earlier_release_is_made_again_when_it_is_opened(guest, code):
    Review.objects.create(match=Match.objects.get(code=code))
    assert "queued" in guest.read(f"/blokus/{code}/review/")
    assert run_next(Queue.ENGINE)


def test_a_found_move_that_ends_the_game_cannot_be_played_on_from(ana, beto):
    play_on(chairs := ana.versus(beto))
    last = chairs[0].table.moves.last()
    url = f"/blokus/{chairs[0].code}/{last.number - 1}/play/"
    assert refusal(ana.post(url, {"action": last.action})) == (422, "over")
