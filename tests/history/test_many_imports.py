from dataclasses import replace

from django.db import connection
from django.test.utils import CaptureQueriesContext

from blokus import rules
from gameportal.matches import archive, people
from gameportal.models import Match
from tests.support.people import refusal

FIRST_MOVES = [rules.notate(move) for move in rules.legal(rules.start({}))]


def games(start, stop):
    return "".join(f"(;GM[Blokus Duo];B[{move}])" for move in FIRST_MOVES[start:stop])


def test_an_import_reads_no_earlier_game_but_its_own_twin(ana, monkeypatch):
    ana.imports(games(0, 20))
    compared, read = [], archive.records_of
    monkeypatch.setattr(archive, "records_of", lambda found: compared.extend(found) or read(found))
    ana.imports(games(19, 40))
    assert (len(compared), Match.objects.count()) == (1, 40)


def test_past_the_limit_nothing_is_imported(ana, settings):
    settings.LIMITS = replace(settings.LIMITS, stored_imports=3)
    ana.imports(games(0, 2))
    assert refusal(ana.post("/import/", {"text": games(2, 4)})) == (429, "too_many_imports")
    assert Match.objects.count() == 2


def test_games_that_are_stored_already_take_no_room(ana, settings):
    settings.LIMITS = replace(settings.LIMITS, stored_imports=3)
    for stop in (2, 3, 3):
        ana.imports(games(0, stop))
        assert Match.objects.count() == stop
    assert refusal(ana.post("/import/", {"text": games(0, 4)})) == (429, "too_many_imports")


def test_an_accounts_imports_are_deleted_a_batch_at_a_time(ana, monkeypatch):
    monkeypatch.setattr(people, "_DELETED_AT_ONCE", 4)
    ana.imports(games(0, 10))
    with CaptureQueriesContext(connection) as queries:
        people.delete_account(ana.user)
    deletions = [q for q in queries if q["sql"].startswith('DELETE FROM "gameportal_match"')]
    assert (len(deletions), Match.objects.count()) == (3, 0)
