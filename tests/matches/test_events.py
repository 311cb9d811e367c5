import pytest

from gameportal import events


@pytest.fixture
def heard():
    def listener(table, before, **kwargs):
        steps.append((before.get("status"), table.match.status))

    steps = []
    events.match_changed.connect(listener)
    yield steps
    events.match_changed.disconnect(listener)


def test_a_match_starts_and_ends_once_however_it_began(heard, ana, beto):
    first, second = ana.versus(beto)
    first.does("resign")
    second.tries("resign")
    assert heard == [(None, "waiting"), ("waiting", "playing"), ("playing", "over")]
    heard.clear()
    ana.create(opponent="computer")
    assert heard == [(None, "playing")]


def test_a_receiver_that_fails_undoes_the_change(ana, beto, monkeypatch):
    chair, _ = ana.versus(beto)
    monkeypatch.setattr(events.match_changed, "send", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        chair.tries("resign")
    assert chair.match.status == "playing"
