"""The download of a person's data. Whatever new is stored about someone joins it here."""

from collections.abc import Iterator

from accounts.models import Player
from gameportal.display import exports
from gameportal.display.wording import player_name
from gameportal.games import GAMES
from gameportal.notices.models import Subscription
from gameportal.notices.wording import shown
from gameportal.web.downloads import File, csv_text, json_file


def files(player: Player) -> Iterator[File]:
    for part in (
        _account,
        _matches,
        _tournaments,
        _classes,
        _learning,
        _notices,
        _phrases,
        _blocks_and_reports,
        _bots,
    ):
        yield from part(player)
    for game in GAMES.values():
        yield from game.personal_data(player)


def _account(player: Player) -> list[File]:
    own = "username", "email", "pending_email", "date_joined", "last_login"
    standing = "game", "value", "uncertainty", "wins", "draws", "losses"
    changes = player.seats.exclude(rating_change=None).order_by("match_id")
    account = {name: getattr(player.user, name) for name in own} | {
        "last_seen": player.seen_at,
        "ratings": list(player.ratings.values(*standing)),
        "rating_changes": list(changes.values("match__code", "rating", "rating_change")),
    }
    return [json_file("account.json", account)]


def _matches(player: Player) -> Iterator[File]:
    matches = exports.matches_of(player.pk)
    yield "matches.csv", csv_text(exports.csv_rows(matches))
    # Studies and other files go beside them.
    yield from exports.record_files(matches, share=0.5)


def _tournaments(player: Player) -> list[File]:
    entered = player.entries.values("tournament__code", "tournament__name", "name", "state")
    organised = player.organised.values("code", "name", "game", "clock", "rounds", "created_at")
    return [json_file("tournaments.json", {"entered": [*entered], "organised": [*organised]})]


def _classes(player: Player) -> list[File]:
    """What a teacher typed and set. Each class's own page has the sheet of what its pupils did."""
    classes = [
        {
            "name": club.name,
            "pupils": list(club.pupils.values_list("name", flat=True)),
            "set": list(club.assignments.values("game", "lesson", "puzzles", "set_at")),
        }
        for club in player.led_clubs.filter(is_class=True)
    ]
    clubs = [{"name": club.name, "leads": club.leader == player} for club in player.clubs.all()]
    data = {"classes": classes, "clubs": clubs}
    return [json_file("classes.json", data)] if classes or clubs else []


def _learning(player: Player) -> list[File]:
    tried = (
        "game",
        "kind",
        "key",
        "slipped",
        "is_solved",
        "is_skipped",
        "shown_on",
        "solved_at",
        "tried_at",
    )
    data = {
        "attempts": list(player.attempts.order_by("pk").values(*tried)),
        "solving_days": list(player.solving_days.values_list("day", flat=True)),
        "ladder": list(
            player.ladder_results.order_by("pk").values("match__code", "strength", "margin")
        ),
    }
    return [json_file("learning.json", data)] if any(data.values()) else []


def _notices(player: Player) -> list[File]:
    notices = [
        {
            "kind": item.notice.kind,
            "text": item.text,
            "link": item.url,
            "at": item.notice.created_at,
        }
        for item in shown(player.notices.order_by("pk"))
    ]
    outlet = "language", "zone", "site", "challenges", "challenged_on"
    devices = list(player.devices.values("endpoint", "renewed_at", *outlet))
    by_mail = Subscription.objects.filter(player=player).values(*outlet).first()
    return [json_file("notices.json", {"notices": notices, "by_mail": by_mail, "devices": devices})]


def _phrases(player: Player) -> list[File]:
    said = player.phrases.order_by("pk").values("match__code", "words", "said_at")
    return [json_file("phrases.json", list(said))]


def _blocks_and_reports(player: Player) -> list[File]:
    """Those that they made. A report about them is the reporter's."""
    blocks = [player_name(block.blocked) for block in player.blocks.select_related("blocked")]
    reports = list(player.reports.values("player__name", "match__code", "reason", "created_at"))
    return [json_file("blocks-and-reports.json", {"blocks": blocks, "reports": reports})]


def _bots(player: Player) -> list[File]:
    bots = [
        {"name": bot.player.name, "has_token": bool(bot.token_hash), "plays": bot.plays}
        for bot in player.bots.select_related("player")
    ]
    return [json_file("bots.json", {"bots": bots})] if bots else []
