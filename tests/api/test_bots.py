import logging
import re
from dataclasses import replace
from io import StringIO

import pytest
from django.core import mail
from django.core.management import CommandError, call_command

from accounts.models import Player, User
from gameportal.api.models import Bot
from gameportal.config.logs import Tidy
from gameportal.live.presence import FOR_NOW
from gameportal.matches import people
from gameportal.models import Match, Rating
from gameportal.moderation.models import Block
from tests.support.people import Chair, let_worker_work, refusal, unzipped
from tests.support.programs import Program
from tests.tournaments.event import Event


def token_in(answer):
    return re.search(r'id="token">(\w+)<', answer.text)[1]


def test_a_token_is_shown_once_and_can_be_replaced_and_revoked(ana, beto):
    first = Program(token_in(ana.post("/accounts/bots/", {"name": "Robby"})))
    assert first.read("me/")["owner"] == "Ana"
    data = unzipped(ana.get("/accounts/data/"))
    assert "Robby" in data["bots.json"]
    kept = ana.read("/accounts/bots/"), list(Bot.objects.values()), ana.session.items(), data
    assert first.token not in str(kept)
    url = f"/accounts/bots/{Bot.objects.get().pk}/"
    for verb in ("token", "revoke", "delete"):
        assert beto.post(f"{url}{verb}/").status_code == 404
    second = Program(token_in(ana.post(url + "token/")))
    assert [program.get("me/").status_code for program in (first, second)] == [401, 200]
    ana.post(url + "revoke/")
    assert second.get("me/").status_code == 401
    ana.post(url + "delete/")
    assert not User.objects.filter(username="Robby").exists()


def test_a_token_stays_out_of_the_logs(marvin):
    record = logging.makeLogRecord({"msg": f"Not Found: /api/{marvin.token}/"})
    Tidy().filter(record)
    assert record.getMessage() == "Not Found: /api/gpbot_***/"


def test_bots_are_named_and_limited_as_accounts_are(ana, settings):
    settings.LIMITS = replace(settings.LIMITS, bots=1)
    for name in ("ANA", "admin", "a b", ""):
        assert ana.post("/accounts/bots/", {"name": name}).status_code == 422
    assert ana.post("/accounts/bots/", {"name": "One"}).status_code == 200
    assert refusal(ana.post("/accounts/bots/", {"name": "Two"})) == (429, "too_many_bots")
    settings.SIGNUP_IS_OPEN = False
    assert refusal(ana.post("/accounts/bots/", {"name": "Two"})) == (403, "signup_closed")


def test_addbot(ana):
    def addbot(*arguments):
        call_command("addbot", *arguments, stdout=(printed := StringIO()))
        return Program(printed.getvalue().split()[-1])

    assert addbot("Robby", "--owner", "ana").read("me/")["owner"] == "Ana"
    with pytest.raises(CommandError, match="taken"):
        addbot("robby")
    with pytest.raises(CommandError, match="No bot"):
        addbot("Ana", "--new-token")
    renewed = addbot("Robby", "--new-token")
    assert renewed.read("me/")["name"] == "Robby"
    addbot("Robby", "--revoke")
    assert renewed.get("me/").status_code == 401


def test_a_guest_challenges_a_connected_bot_in_one_tap(robby, guest):
    assert "Robby" not in guest.read("/")
    Player.objects.filter(is_bot=True).update(online_until=FOR_NOW)
    robby.does("me/games/", games=["blokus"])
    lobby = guest.read("/")
    assert "A program run by Ana" in lobby
    (url,) = re.findall(r'hx-post="(/bots/[^"]+)"', lobby)
    chair = Chair(guest, guest.post(url))
    assert guest.post(url).url == chair.url
    robby.does(f"matches/{chair.code}/join/")
    assert 'href="/players/Robby/">Robby (bot)</a>' in chair.page
    chair.does("resign")
    assert chair.code in guest.read("/history/", query_params={"opponent": "Robby (bot)"})
    assert "A program run by Ana" in guest.read("/players/Robby/")


def test_a_second_tap_makes_no_second_match_once_the_bot_has_joined(robby, guest):
    url = f"/bots/{robby.bot.pk}/challenge/blokus/"
    chair = Chair(guest, guest.post(url))
    match = robby.does(f"matches/{chair.code}/join/")
    if match["legal"]:
        robby.does(f"matches/{chair.code}/act/", action="e10", ply=0)
    assert guest.post(url).url == chair.url
    chair.plays()
    assert Chair(guest, guest.post(url)).code != chair.code


@pytest.mark.parametrize("opponent", ["friend", "user"])
def test_a_game_against_a_bot_moves_no_rating(beto, marvin, opponent):
    chair = beto.create(opponent=opponent, username="Marvin")
    assert not marvin.does(f"matches/{chair.code}/join/")["rated"]
    chair.plays("e10")
    marvin.does(f"matches/{chair.code}/act/", action="j5", ply=1)
    chair.does("resign")
    assert not Rating.objects.exists()


def test_quick_pairing_never_gives_a_person_a_bot(beto, marvin):
    listed = marvin.does("matches/", game="blokus", opponent="lobby", clock="300+5")["id"]
    assert beto.post("/seek/blokus/", {"clock": "300+5"}).url == "/"
    let_worker_work()
    seek = Match.objects.waiting().get(creator=beto.player)
    assert [match["id"] for match in marvin.read("lobby/")] == [listed]
    assert refusal(marvin.post(f"matches/{seek.code}/join/")) == (403, "people_only")


@pytest.mark.parametrize(("end", "left"), [(people.ban, [False]), (people.delete_account, [])])
def test_the_end_of_its_owner_reaches_a_bot(ana, beto, robby, end, left):
    chair = beto.create()
    robby.does(f"matches/{chair.code}/join/")
    end(ana.user)
    assert robby.get("me/").status_code == 401
    let_worker_work()
    assert chair.match.winner == chair.number
    assert [user.is_active for user in User.objects.filter(username="Robby")] == left


def test_a_block_of_its_owner_reaches_a_bot(ana, beto, robby):
    Block.objects.create(blocker=beto.player, blocked=ana.player)
    answer = robby.post("matches/", game="blokus", opponent="user", username="Beto")
    assert refusal(answer) == (403, "unavailable_player")


def test_its_owner_and_a_challenger_see_whether_it_is_connected(ana, robby, guest):
    chair = Chair(guest, guest.post(f"/bots/{robby.bot.pk}/challenge/blokus/"))
    warning = re.compile(r'id="invited-bot"[^>]*hidden')
    assert "Not connected" in ana.read("/accounts/bots/")
    assert "This bot is not connected" in chair.page
    assert not warning.search(chair.page)
    Player.objects.filter(is_bot=True).update(online_until=FOR_NOW)
    assert "Not connected" not in ana.read("/accounts/bots/")
    assert warning.search(chair.page)


def test_a_bot_sees_its_tournaments_and_can_leave_one(ana, robby):
    event = Event(ana, "A", admits_bots="on")
    path = f"tournaments/{event.row.code}/"
    place = robby.does(path + "join/")
    assert robby.read("me/")["tournaments"] == [place]
    event.does("next")
    assert robby.does(path + "leave/")["state"] == "withdrawn"
    assert (robby.read("me/")["tournaments"], event.points["A"]) == ([], 1)


def test_lifting_a_ban_tells_the_owner_and_reopens_only_bots_that_went_with_it(ana, robby, staff):
    def does(action, user):
        fields = {"action": action, "_selected_action": user.pk, "confirmed": "on"}
        staff.post("/admin/accounts/user/", fields)
        let_worker_work()

    does("ban", Program.called("Cheat", ana).bot.player.user)
    for action in ("ban", "lift_ban"):
        does(action, ana.user)
    open_bots = Player.objects.accounts().filter(is_bot=True)
    assert [bot.name for bot in open_bots] == ["Robby"]
    assert "reopened your account, Ana" in mail.outbox[-1].body
