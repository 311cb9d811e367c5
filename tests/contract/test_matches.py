"""Every game, from the lobby to the replay, through the real routes."""

import pytest

from gameportal.display.frames import render_table
from gameportal.live.hub import hub
from tests.support.people import let_computer_think, play_on


def test_a_whole_match_is_stored_replayed_and_travels(game, ana, guest, staff):
    chairs = ana.versus(guest, game.slug)
    play_on(chairs)
    table, url = chairs[0].table, f"/m/{chairs[0].code}/"
    assert table.match.outcome == game.rules.outcome(table.state)
    assert table.history()[-1] == table.state
    assert [move.number for move in table.moves] == list(range(1, table.match.ply + 1))
    for ply in (0, 1, table.match.ply):
        assert f'data-ply="{ply}"' in guest.read(f"{url}at/{ply}/")
    assert guest.get(f"{url}at/{table.match.ply + 1}/").status_code == 404
    assert url in guest.read("/history/")
    admin_page = staff.read(f"/admin/gameportal/match/{table.match.pk}/change/")
    assert admin_page.count("<tr><td>") == table.match.ply + 2

    record = guest.read(f"{url}record/")
    assert guest.read(f"{guest.imports(record)}record/") == record


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_position_is_drawn_for_every_viewer_with_no_query(
    game, language, ana, beto, django_assert_num_queries
):
    chairs = ana.versus(beto, game.slug, clock="300+2")
    for _ in range(45):
        play_on(chairs, 1)
        table = chairs[0].table
        with django_assert_num_queries(0):
            for seat in (0, 1, None):
                html = render_table(table, seat, language)
                assert f'data-ply="{table.match.ply}" data-status="{table.match.status}"' in html


def test_a_match_against_the_computer_ends(game, guest):
    chair = guest.create(game.slug, opponent="computer", level=1, seat=1)
    while (seat := chair.match.to_move) is not None:
        assert (chair.match.think_at is not None) == (seat == 0)
        chair.plays() if seat else let_computer_think(chair)
    assert (chair.match.outcome is not None, chair.match.rated) == (True, False)


def test_even_the_first_message_about_a_match_can_be_drawn(
    ana, game, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(hub, "publish", (messages := []).append)
    with django_capture_on_commit_callbacks(execute=True):
        ana.create(game.slug)
    (told,) = [message["table"] for message in messages if "table" in message]
    assert 'data-status="waiting"' in render_table(told, 0, "en")
