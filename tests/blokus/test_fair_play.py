import pytest

from blokus import records, rules
from blokus.models import Evaluation
from blokus.rules.board import SIZE, mask_of
from gameportal.core.records import Record
from gameportal.jobs.models import Job
from gameportal.jobs.queue import Queue
from gameportal.models import Match
from tests.support.people import Chair, let_computer_think, let_worker_work, refusal
from tests.support.staging import BLOKUS_GAME

LAST = SIZE - 1
WAYS = {
    "as it is": lambda x, y: (x, y),
    "mirrored": lambda x, y: (y, x),
    "turned": lambda x, y: (LAST - x, LAST - y),
    "both": lambda x, y: (LAST - y, LAST - x),
}


def play(chairs, moves):
    for ply, move in enumerate(moves):
        chairs[ply % 2].plays(move)
    return chairs


def image(move, way):
    piece = rules.parse(move)
    return rules.notate(rules.Placement(piece.piece, mask_of(way(*cell) for cell in piece.cells)))


def copy(person, moves, setup=None):
    return person.imports(records.write(Record(setup or {}, tuple(moves)))).split("/")[2]


@pytest.fixture
def live(ana, beto):
    return play(ana.versus(beto), BLOKUS_GAME[:8])


@pytest.mark.parametrize("way", WAYS)
def test_a_copy_gets_no_review_hint_or_move_whoever_asks(live, guest, way, wait):
    moves = [image(move, WAYS[way]) for move in BLOKUS_GAME[:8]]
    code = copy(guest, moves)
    for path in ("review", "8/play"):
        answer = guest.post(f"/blokus/{code}/{path}/")
        assert (refusal(answer), "Ana and Beto are playing" in answer.text) == (
            (403, "no_help"),
            True,
        )
    # From further back, and with the computer's part played for it.
    chair = Chair(guest, guest.post(f"/blokus/{code}/5/play/", {"level": 1}))
    setup = {"placed": [[n % 2, move] for n, move in enumerate(moves[:7])], "turn": 1}
    chair.table.position_row.update(setup=setup, state=rules.dump(rules.start(setup)))
    assert refusal(chair.tries("hint")) == (403, "no_help")
    chair.plays(moves[7])
    for _ in range(4):
        let_computer_think(chair)
    wait(5)
    assert (chair.match.ply, Match.objects.stuck().count()) == (1, 0)
    assert "Ana · Beto" in chair.page
    live[0].does("resign")
    let_computer_think(chair)
    assert (chair.match.ply, chair.match.withheld_for) == (2, "")


def test_the_players_of_a_private_match_are_not_named(live, guest):
    Match.objects.filter(code=live[0].code).update(is_public=False)
    code = copy(guest, BLOKUS_GAME[:8])
    chair = Chair(guest, guest.post(f"/blokus/{code}/5/play/", {"level": 1}))
    setup = {"placed": [[n % 2, move] for n, move in enumerate(BLOKUS_GAME[:7])], "turn": 1}
    chair.table.position_row.update(setup=setup, state=rules.dump(rules.start(setup)))
    chair.plays(BLOKUS_GAME[7])
    let_computer_think(chair)
    for page in (guest.post(f"/blokus/{code}/review/").text, chair.page):
        assert "two people are playing" in page.lower()
        assert "Beto" not in page
    guest.cookies["django_language"] = "es"
    assert "dos personas" in chair.page


@pytest.mark.parametrize("change", ["reordered", "recoloured", "one left out", "one added"])
def test_nor_does_a_set_up(live, guest, change):
    placed = [[n % 2 ^ (change == "recoloured"), move] for n, move in enumerate(BLOKUS_GAME[:9])]
    placed = placed[change == "one left out" : 8 + (change == "one added")][::-1]
    code = copy(guest, [], {"placed": placed, "turn": 0})
    assert refusal(guest.post(f"/blokus/{code}/review/")) == (403, "no_help")


def test_a_review_that_was_queued_first_is_withheld(ana, beto, guest):
    chairs = play(ana.versus(beto), BLOKUS_GAME[:2])
    code = copy(guest, BLOKUS_GAME[:4])
    guest.post(f"/blokus/{code}/review/")
    play(chairs, BLOKUS_GAME[2:4])
    let_worker_work(Queue.ENGINE)
    assert refusal(guest.get(f"/blokus/{code}/review/")) == (403, "no_help")


def test_a_rematch_that_repeats_the_opening_leaves_the_review_alone(live, ana, beto):
    live[0].does("resign")
    play(ana.versus(beto), BLOKUS_GAME[:5])
    assert ana.post(f"/blokus/{live[0].code}/review/").status_code == 200


def test_a_stranger_may_share_an_opening_and_a_shared_device_blocks_nobody(ana, beto, guest):
    play(ana.versus(beto), BLOKUS_GAME[:1])
    chair = guest.create(opponent="computer", level=1)
    chair.plays(BLOKUS_GAME[0])
    let_computer_think(chair)
    assert chair.match.ply == 2
    local = ana.create(opponent="local")
    for ply, move in enumerate(BLOKUS_GAME[:6]):
        assert (
            ana.post(
                f"/m/{local.code}/seat/{ply % 2}/act/", {"action": move, "ply": ply}
            ).status_code
            == 204
        )
    assert guest.post(f"/blokus/{copy(guest, BLOKUS_GAME[:6])}/review/").status_code == 200


def lines_after(person, moves):
    """What a study's engine shows, if its best line is how the running match went on."""
    study = person.post("/blokus/studies/", {"text": records.write(Record({}, tuple(moves)))}).url
    url = f"{study}engine/?at={len(moves)}"
    person.get(url)
    line = BLOKUS_GAME[len(moves) :][:4]
    for job in Job.objects.filter(name="blokus.evaluate"):
        answer = {"verdicts": [[0.5, None, line]], "is_final": True}
        Evaluation.objects.update_or_create(key=job.arguments[0], defaults=answer)
    return [move["line"] for move in person.get(url).context.get("moves", ())]


@pytest.mark.parametrize("pieces", [1, 2, 5, 7, 9])
def test_no_line_from_further_back_shows_the_move_to_play(ana, beto, pieces):
    play(ana.versus(beto), BLOKUS_GAME[:pieces])
    for back in range(1, min(pieces, 3) + 1):
        lengths = [len(line) for line in lines_after(ana, BLOKUS_GAME[: pieces - back])]
        assert lengths == [] if back == 1 < pieces else 0 < lengths[0] <= back
