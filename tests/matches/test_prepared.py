"""`prepared.py` goes round the ORM, so it is held to what the ORM would do."""

from django.db import connection
from django.forms.models import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from gameportal.matches import commands, prepared
from gameportal.matches.gate import Actor
from gameportal.models import Match, Seat
from tests.support.people import play_on


def test_it_reads_what_the_orm_reads(ana, beto):
    chairs = ana.versus(beto, "cardbattle", clock="60+1")
    play_on(chairs, 5)
    table = chairs[0].table
    assert model_to_dict(table.match) == model_to_dict(Match.objects.get())
    assert list(map(model_to_dict, table.seats)) == list(
        map(model_to_dict, Seat.objects.order_by("pk"))
    )
    assert table.stored_state == table.position_row.get().state


def test_it_writes_what_the_orm_writes(ana, beto):
    first, second = (ana.versus(beto)[0].match for _ in range(2))
    values = {"time_left": [1, 2], "due_at": timezone.now(), "rated": False, "to_move": None}
    prepared.update(Match, first.pk, **values)
    Match.objects.filter(pk=second.pk).update(**values)
    assert list(Match.objects.values(*values)) == [values] * 2


def test_a_move_sets_every_column_since_no_default_is_applied(ana, beto):
    chair, _ = ana.versus(beto, clock="60+1")
    chair.plays()
    assert None not in chair.table.moves.values().get().values()


def test_a_moves_budget_of_queries(ana, beto):
    chairs = ana.versus(beto, clock="60+1")
    with CaptureQueriesContext(connection) as made:
        commands.move(Actor(chairs[0].code, 0, ana.user.player.pk), {"action": "e10", "ply": 0})
    verbs = [query["sql"].split()[0] for query in made if "SAVEPOINT" not in query["sql"]]
    assert verbs == ["SELECT", "SELECT", "INSERT", "UPDATE", "UPDATE"]
