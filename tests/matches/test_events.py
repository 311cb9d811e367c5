import pytest

from gameportal import events


@pytest.fixture
def heard():
    def listener(name):
        return lambda table, **kwargs: names.append(name)

    names, kinds = [], ("match_started", "match_ended", "match_changed")
    listeners = {kind: listener(kind.removeprefix("match_")) for kind in kinds}
    for kind, function in listeners.items():
        getattr(events, kind).connect(function)
    yield names
    for kind, function in listeners.items():
        getattr(events, kind).disconnect(function)


def test_a_match_starts_and_ends_once_however_it_began(heard, ana, beto):
    first, second = ana.versus(beto)
    first.does("resign")
    second.tries("resign")
    assert heard == ["changed", "started", "changed", "ended", "changed"]
    heard.clear()
    ana.create(opponent="computer")
    assert heard == ["started", "changed"]


def test_a_receiver_that_fails_undoes_the_change(ana, beto, monkeypatch):
    chair, _ = ana.versus(beto)
    monkeypatch.setattr(events.match_ended, "send", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        chair.tries("resign")
    assert chair.match.status == "playing"
