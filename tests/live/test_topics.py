import asyncio
from dataclasses import dataclass
from types import SimpleNamespace

from gameportal.live import fragments, presence, topics
from gameportal.live.hub import hub
from gameportal.live.models import Presence, Process
from gameportal.lobby.fragments import OwnMatches
from gameportal.models import Match, Seat


def test_one_query_finds_all_that_was_missed(ana, beto, django_assert_num_queries):
    moved, still = (ana.versus(beto, clock="60+0")[0] for _ in "12")
    versions = {topics.of_match(c.code): c.match.version for c in (moved, still)}
    topics.announce("heard")
    heard = topics.last_news()
    with django_assert_num_queries(1):
        assert topics.missed(heard - 1, {heard}, versions) == []
    moved.plays()
    topics.announce("lost")
    missed = {message["topic"] for message in topics.missed(heard - 1, {heard}, versions)}
    assert missed == {"lost", topics.of_match(moved.code)}


def test_a_part_is_loaded_once_for_all_its_readers_and_only_on_news(monkeypatch):
    loads = []

    @dataclass(frozen=True)
    class Counter(fragments.LiveFragment):
        template, rest_seconds = "web/toast.html", 0

        def topics(self):
            return ["count"]

        def load(self):
            loads.append(1)
            return {"message": len(loads)}

    class Reader:
        visitor = SimpleNamespace(language="en", player_id=None)

        def __init__(self):
            self.frames = asyncio.Queue()
            self.send = self.frames.put

    async def story():
        readers = [Reader() for _ in range(3)]
        for reader in readers:
            await fragments.Feed.add(Counter(), reader)
        assert [await reader.frames.get() for reader in readers] == ["<p>1</p>\n"] * 3
        for topic, number in (("other", -1), ("count", -2), ("count", -2)):
            await hub.deliver(topics.news_message(topic, number))
        assert [await reader.frames.get() for reader in readers] == ["<p>2</p>\n"] * 3
        for reader in readers:
            fragments.Feed.remove(Counter(), reader)

    asyncio.run(asyncio.wait_for(story(), 30))
    assert (len(loads), "count" in hub._listeners) == (2, False)


def test_a_lobby_loads_only_the_matches_that_it_shows(ana, beto, monkeypatch):
    for seat in (0, 1, 1, 1):
        ana.versus(beto, seat=seat)
    monkeypatch.setattr("gameportal.lobby.fragments._MOST_OWN", 2)
    loaded, from_db = [], Match.from_db.__func__
    monkeypatch.setattr(Match, "from_db", classmethod(lambda *a: loaded.append(1) or from_db(*a)))
    shown = OwnMatches(ana.user.player.pk).load()["rows"]
    assert ([row.is_own_turn for row in shown], len(loaded)) == ([True, False], 2)


def test_presence_outlives_one_tab_but_not_a_dead_process(
    ana, beto, wait, django_assert_num_queries
):
    def is_here():
        return Seat.objects.get(pk=key[1]).present_until == presence.FOR_NOW

    key = presence.SEAT, ana.versus(beto)[0].table.seats[0].pk
    dying, living = presence.Register(), presence.Register()
    for register in (dying, living):
        register.update({key})
    with django_assert_num_queries(0):
        living.update({key})
    living.update(set())
    for _ in range(3):
        assert is_here()
        wait(5)
        living.update(set())
    assert (is_here(), Process.objects.count(), Presence.objects.count()) == (False, 1, 0)
    dying.update({key})
    assert is_here()
