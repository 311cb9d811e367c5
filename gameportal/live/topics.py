"""Topics: the names under which changes are told, and the ways to tell them.

A match's version is its own column. Any other topic's is the id of its latest `News`.
"""

import hashlib
from collections.abc import Collection
from functools import partial

from django.db import transaction

from gameportal.live.hub import Message, hub
from gameportal.live.models import News
from gameportal.matches.table import Table
from gameportal.models import Match

# Someone has come or gone.
ONLINE = "online"
_MATCH = "match."


def of_match(code: str) -> str:
    return _MATCH + code


def of_presence(match_id: int) -> str:
    return f"presence.{match_id}"


def of_sessions(player_id: int) -> str:
    return f"sessions.{player_id}"


def announce(*topics: str) -> None:
    """Call it in the transaction that makes the change. Open pages hear once that commits."""
    for news in News.objects.bulk_create(News(topic=topic) for topic in dict.fromkeys(topics)):
        transaction.on_commit(partial(hub.publish, news_message(news.topic, news.pk)))


def news_message(topic: str, number: int) -> Message:
    return {"type": "topic.changed", "topic": topic, "news": number}


def match_message(table: Table) -> Message:
    """It carries the whole table, so that a socket can draw it with no query. Nobody changes it."""
    topic, version = of_match(table.match.code), table.match.version
    return {"type": "match.changed", "topic": topic, "version": version, "table": table}


def sign_out(player_id: int, session_key: str | None = None) -> None:
    """Closes the player's sockets: those of one session, or all."""
    session = fingerprint(session_key)
    hub.publish({"type": "signed.out", "topic": of_sessions(player_id), "session": session})


def fingerprint(session_key: str | None) -> str:
    return hashlib.sha256(session_key.encode()).hexdigest() if session_key else ""


def last_news() -> int:
    return News.objects.order_by("-pk").values_list("pk", flat=True).first() or 0


def missed(after: int, heard: Collection[int], versions: dict[str, int]) -> list[Message]:
    """The news after that id which was not heard, and the matches that are past those versions."""
    codes = [topic.removeprefix(_MATCH) for topic in versions]
    matches = Match.objects.filter(code__in=codes).values_list("code", "version")
    news = News.objects.filter(pk__gt=after).values_list("topic", "pk")
    messages = []
    for name, number in news.union(matches, all=True):
        if (known := versions.get(of_match(name))) is None:
            if number not in heard:
                messages.append(news_message(name, number))
        elif number > known:
            messages.append(match_message(Table.read(name)))
    return messages
