import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from blokus import records, rules
from blokus.models import Evaluation
from blokus.puzzles.puzzle import shipped
from blokus.studies import files
from blokus.studies.merging import merged
from blokus.studies.models import Study
from gameportal.jobs.models import Job
from gameportal.jobs.queue import Queue
from gameportal.jobs.runner import run_next
from gameportal.matches import people
from gameportal.matches.table import Table
from tests.support.environment import PASSWORD
from tests.support.people import (
    Chair,
    Person,
    everything_stored,
    let_worker_work,
    play_on,
    refusal,
    unzipped,
)
from tests.support.staging import BLUNDER

ANNOTATED = (
    "(;GM[Blokus Duo]XX[kept];B[e10]C[</textarea><script>a\\]]"
    "(;W[j5]BM[1](;B[f11,f12])(;B[d9,d8];AB[a1,a2,a3]))(;W[j5,j4]TE[2]))"
)


class Tab:
    def __init__(self, person, **fields):
        self.person = person
        self.url = fields.pop("url", None) or person.post("/blokus/studies/", fields).url
        self.version = person.get(self.url).context["study"].version

    def tries(self, at, **fields):
        answer = self.person.post(f"{self.url}change/?at={at}", {"version": self.version, **fields})
        if answer.status_code == 200:
            self.version = answer.context["study"].version
        return answer

    def plays(self, at, action):
        return self.tries(at, action=action).context["node"].id

    @property
    def tree(self):
        """Without its title."""
        (tree,) = records.read_trees(self.person.read(f"{self.url}record/"))
        files.drop_title(tree)
        return tree

    def engine(self, at=0):
        return self.person.read(f"{self.url}engine/?at={at}")


def main_line(tree):
    return [node.move.squares for node in tree.main_line()[1:]]


def test_variations_are_made_promoted_marked_and_deleted(guest):
    tab = Tab(guest)
    first = tab.plays(0, "e10")
    old, new = tab.plays(first, "j5"), tab.plays(first, "j4,j5")
    assert tab.plays(first, "j5") == old
    assert main_line(tab.tree) == ["e10", "j5"]
    tab.tries(new, do="promote")
    tab.tries(new, do="write", note="Más [sitio]\r\n", title="  My   line ")
    tab.tries(new, do="mark", mark="good")
    last = tab.tree.main_line()[-1]
    assert (last.move.squares, last.comment, last.mark) == ("j4,j5", "Más [sitio]\n", "good")
    assert tab.tries(new, do="delete").context["node"].id == first
    assert main_line(tab.tree) == ["e10", "j5"]
    assert "My line" in guest.read("/blokus/studies/")
    assert guest.get(f"{tab.url}?at={new}").context["node"].id == 0
    for at, fields, code in (
        (new, {"action": "a1"}, "no_such_node"),
        (first, {"action": "e10"}, "overlap"),
        (0, {"do": "delete"}, "root_node"),
        (first, {"do": "mark", "mark": "odd"}, "invalid"),
        (first, {"do": "write", "note": "x" * 10_001}, "long_comment"),
    ):
        assert refusal(tab.tries(at, **fields)) == (422, code)


def test_a_file_comes_back_whole_and_its_words_stay_text(guest):
    tab = Tab(guest, file=SimpleUploadedFile("book.blksgf", ANNOTATED.encode("utf-16")))
    assert tab.tree == records.read_trees(ANNOTATED)[0]
    page = guest.read(f"{tab.url}?at=1")
    assert "<script>a" not in page
    assert ">book</span></h1>" in page
    lines = re.findall(r'<p class="depth-(\d)">(.*?)</p>', page)
    assert [(depth, re.findall(r">([^<]+)</a>", links)) for depth, links in lines] == [
        ("0", ["Start", "1. I1 e10", "2. I1 j5?"]),
        ("1", ["2. I2 j4!!"]),
        ("0", ["3. I2 f11"]),
        ("1", ["3. I2 d8", "Set-up"]),
    ]
    broken = guest.post("/blokus/studies/", {"text": "(;GM[Blokus Duo];B[a1])"})
    assert broken.status_code == 422
    assert "B[a1]" in broken.text


def test_two_tabs_never_overwrite_each_other(guest):
    one = Tab(guest, text=BLUNDER)
    two = Tab(guest, url=one.url)
    one.tries(1, do="write", note="First")
    for fields in ({"do": "write", "note": "Second"}, {"do": "delete"}):
        assert refusal(two.tries(1, **fields)) == (409, "stale")
    two.plays(0, "e10")
    assert (one.tree.node(1).comment, len(one.tree.node(0).children)) == ("First", 2)


def test_others_read_and_copy_but_do_not_change(ana, guest):
    original = Tab(ana, text=ANNOTATED)
    reader = Tab(guest, url=original.url)
    assert refusal(reader.tries(0, action="j5")) == (403, "not_your_study")
    assert refusal(guest.post(f"{original.url}delete/")) == (403, "not_your_study")
    copy = Tab(guest, url=guest.post(f"{original.url}copy/").url)
    assert copy.tree == original.tree
    copy.plays(0, "j5")
    assert copy.tree != original.tree
    assert original.url in ana.read("/players/Ana/")
    assert original.url not in guest.read("/players/Ana/")
    assert [ana.post(f"{original.url}delete/").status_code for _ in range(2)] == [302, 302]
    assert refusal(guest.get(original.url)) == (404, "no_study")


def test_a_second_press_makes_no_second_study_and_there_is_a_limit(guest, settings):
    settings.LIMITS = replace(settings.LIMITS, studies=1)
    tab = Tab(guest)
    assert Tab(guest).url == tab.url
    tab.plays(0, "e10")
    assert refusal(guest.post("/blokus/studies/")) == (429, "too_many_studies")
    assert Study.objects.count() == 1


def test_a_study_follows_its_owner(guest, ana):
    code = Tab(guest, text=ANNOTATED).url.split("/")[3]
    guest.post("/accounts/login/", {"login": "Ana", "password": PASSWORD})
    assert "XX[kept]" in unzipped(ana.get("/accounts/data/"))[f"studies/{code}.blksgf"]
    ana.player.delete()
    assert not Study.objects.exists()


def test_a_ban_hides_its_owners_studies_and_no_others(ana, guest):
    banned, kept = Tab(ana).url, Tab(guest).url
    people.ban(ana.user)
    for path in ("", "record/", "engine/"):
        assert refusal(guest.get(banned + path)) == (404, "no_study")
    assert refusal(guest.post(banned + "copy/")) == (404, "no_study")
    assert guest.get(kept).status_code == 200


def test_a_finished_match_opens_at_its_position(ana, beto):
    violet, orange = ana.versus(beto)
    play_on((violet, orange), 5)
    url = f"/blokus/{violet.code}/3/study/"
    assert refusal(ana.post(url)) == (403, "no_help")
    orange.does("resign")
    page = ana.post(url, follow=True)
    tree = records.load_tree(page.context["study"].tree)
    assert tree.state_at(page.context["node"].id).placed == violet.table.history()[3].placed


def test_an_annotated_import_offers_a_study_that_has_it_all(guest):
    offer = "with its variations and comments"
    assert offer not in guest.read(guest.imports(BLUNDER))
    replay = guest.imports(ANNOTATED)
    assert offer in guest.read(replay)
    tab = Tab(guest, url=guest.post(f"/blokus/{replay.split('/')[2]}/0/study/").url)
    assert tab.tree == records.read_trees(ANNOTATED)[0]


@pytest.mark.full
def test_the_engine_answers_at_once_then_deeper_and_a_second_visitor_costs_nothing(
    ana, guest, wait
):
    tab = Tab(ana, text=BLUNDER)
    tab.engine(1)
    assert "is thinking" in tab.engine(2)
    assert Job.objects.filter(name="blokus.evaluate").count() == 1
    run_next(Queue.ENGINE)
    assert tab.engine(2).count("data-play") == 3
    assert "Looking deeper" in tab.engine(2)
    for _ in range(2):
        wait(1)
        assert run_next(Queue.ENGINE)
    other = Tab(guest, text=BLUNDER).engine(2)
    assert "data-final" in other
    assert len(re.findall(r"<b>\d+%</b>", other)) == 3
    assert (Evaluation.objects.count(), run_next(Queue.ENGINE)) == (1, False)


def test_a_solved_ending_says_so(guest):
    tab = Tab(guest, text=guest.read("/blokus/puzzles/1/record/"))
    tab.engine()
    let_worker_work(Queue.ENGINE)
    assert "Solved: the exact result" in tab.engine()
    assert tab.engine().count("Wins by") == len(shipped()[0].winning_moves)


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_running_match_gets_no_answer_stored_or_new(ana, beto, is_stored):
    tab = Tab(ana, text=BLUNDER)
    if is_stored:
        tab.engine(2)
        run_next(Queue.ENGINE)
    violet, orange = ana.versus(beto)
    violet.plays(main_line(tab.tree)[0])
    orange.plays(main_line(tab.tree)[1])
    assert "playing this position now" in tab.engine(2)
    assert "data-play" not in tab.engine(2)
    assert is_stored or not run_next(Queue.ENGINE)


def opened(person, name, content):
    return person.post("/blokus/studies/", {"file": SimpleUploadedFile(name, content)})


def test_a_title_travels_in_the_file_and_its_name(ana, guest):
    tab = Tab(ana, text=ANNOTATED)
    tab.tries(0, do="write", title="Apertura [FW] nº 1")
    download = ana.get(f"{tab.url}record/")
    assert "apertura-fw-no-1.blksgf" in download["Content-Disposition"]
    opened(guest, "renamed.blksgf", download.content)
    games = "(;GM[Blokus Duo]GN[One];B[e10])(;GM[Blokus Duo]GN[Two])(;GM[Blokus Duo];B[j5])"
    opened(guest, "club.blksgf", games.encode())
    titles = guest.player.studies.order_by("pk").values_list("title", flat=True)
    assert list(titles) == ["Apertura [FW] nº 1", "One", "Two", "club 3"]


def test_a_title_too_long_for_a_study_stays_in_its_file_until_it_is_changed(guest):
    tab = Tab(guest, text=f"(;GM[Blokus Duo]GN[{'x' * 90}])")
    assert f"GN[{'x' * 90}]" in guest.read(f"{tab.url}record/")
    tab.tries(0, do="write", title="Short")
    assert "GN[Short]" in guest.read(f"{tab.url}record/")


def test_a_note_on_a_move_that_another_tab_deleted_brings_the_move_back(guest):
    one = Tab(guest, text="(;GM[Blokus Duo];B[e10];W[j5];B[f11,f12]C[Old])")
    line = guest.get(f"{one.url}?at=3").context["line"]
    Tab(guest, url=one.url).tries(2, do="delete")
    for _ in "12":
        one.tries(3, do="write", note="Old and new", note_was="Old", line=line)
    assert [(n.move and n.move.squares, n.comment) for n in one.tree.walk()] == [
        (None, ""),
        ("e10", ""),
        ("j5", ""),
        ("f11,f12", "Old and new"),
    ]


@pytest.mark.parametrize(
    ("base", "stored", "typed", "expected"),
    [
        ("", "One", "Two", "One\n\nTwo"),
        ("One", "One\n\nTwo", "One more", "One\n\nTwo more"),
        ("A good move.", "A very good move.", "A good move. Why?", "A very good move. Why?"),
        ("Cut this out", "Cut out", "Cut this out now", "Cut out now"),
        ("Sent", "Sent tw", "Sent twice", "Sent twice"),
        ("Same", "Same, too", "Same, too", "Same, too"),
        ("Red wins", "Violet wins", "Orange wins", "Violet\n\nOrange wins"),
    ],
)
def test_two_edits_of_a_note_are_each_kept_once(base, stored, typed, expected):
    assert merged(base, stored, typed) == expected


def test_an_import_says_truly_what_became_of_its_notes(guest):
    def told(text):
        page = guest.post("/import/", {"text": text}, follow=True)
        return page.context["match"].code, " ".join(map(str, page.context["messages"]))

    good = "(;GM[Blokus Duo]EV[Cup];B[e10]C[Main](;W[j5]C[Best])(;W[j4,j5]C[Side]){})"
    assert told(good.format(""))[1] == (
        "Variations and comments are kept: open the game as a study to see them."
    )
    code, said = told(good.format("\n(;W[a1]C[Illegal];B[f11,f12])(;W[j5,k5]C[Last])"))
    assert "The rest of a variation was left out, with its notes. Line 2: Move 2 (a1)" in said
    assert "replace those that you imported before" in said
    tree = Tab(guest, url=guest.post(f"/blokus/{code}/0/study/").url).tree
    assert [node.comment for node in tree.walk()] == ["", "Main", "Best", "Side", "Last"]
    said = told(f"(;GM[Blokus Duo];B[j5]C[{'x' * 10_001}])")[1]
    assert said.startswith("Variations and comments were left out. Line 1: A comment can have")


def test_a_study_of_a_match_follows_its_players_names(ana, guest):
    leaver = Person.with_account("Leaver")
    chair, _ = leaver.versus(ana)
    chair.does("resign")
    study = ana.post(f"/blokus/{chair.code}/0/study/").url
    copy = guest.post(f"{study}copy/").url
    for name, record in (
        ("Leaver vs Ana", "PB[Leaver]PW[Ana]"),
        ("Deleted account vs Ana", "]PW[Ana]"),
    ):
        for person, url in ((ana, study), (guest, copy)):
            assert f">{name}</span></h1>" in person.read(url)
            assert name in person.read("/blokus/studies/")
            assert record in person.read(f"{url}record/")
        leaver.post("/accounts/delete/", {"password": PASSWORD})
        let_worker_work(Queue.PROMPT)
    assert "Leaver" not in str(everything_stored())


def test_a_position_is_set_up_played_on_and_reviewed(guest):
    page = guest.post("/blokus/studies/", {"set_up": "on"}).url
    study = page.removesuffix("set-up/")
    for seat, fields in enumerate(
        ({"action": "a1,a2"}, {"action": "g7,g8"}, {"action": "n14"}, {"do": "undo"})
    ):
        assert guest.post(f"{page}?seat={seat % 2}", fields).status_code == 200
    assert refusal(guest.post(f"{page}?seat=1", {"action": "a1"})) == (422, "overlap")
    assert guest.post(f"{page}?seat=1", {"do": "done"}).url == study
    chair = Chair(guest, guest.post(f"{study}play/", {"level": 2}))
    assert (chair.number, chair.table.setup) == (
        1,
        {"placed": [[0, "a1,a2"], [1, "g7,g8"]], "turn": 1},
    )
    guest.post(f"{study}change/", {"action": "h9"})
    assert refusal(guest.post(page, {"action": "n1"})) == (409, "has_moves")
    code = guest.post(f"{study}review/").url.split("/")[2]
    assert rules.pieces_of(Table.read(code).state, 1) == "g7,g8 h9"
    assert guest.post(f"/blokus/{code}/review/").status_code == 200
