import json

from django.contrib.admin.models import LogEntry

from accounts.models import User
from gameportal.models import Rating
from gameportal.moderation.models import Block, Report
from tests.accounts.test_names import sign_up
from tests.moderation.test_admin import do
from tests.notices.test_notices import told
from tests.players.test_accounts import sign_in
from tests.players.test_ratings import win
from tests.support.environment import PASSWORD
from tests.support.people import Person, everything_stored, let_worker_work, refusal, unzipped

REPORTS = "/admin/moderation/report/"


def report(person, chair, **fields):
    answer = person.post(f"/m/{chair.code}/report/", {"player": chair.person.player.pk, **fields})
    assert answer.status_code == 302, answer.text


def confirm(staff, action, url=REPORTS, rows=None):
    pks = [row.pk for row in rows or Report.objects.all()]
    return staff.post(
        url, {"action": action, "_selected_action": pks, "confirmed": "yes"}, follow=True
    )


def test_a_block_keeps_two_apart_until_it_is_lifted(ana, beto, guest):
    _, theirs = ana.versus(guest)
    theirs.does("resign")
    report(ana, theirs, block="on")
    guest.post("/accounts/login/", {"login": "Beto", "password": PASSWORD})
    for person in (ana, beto):
        person.post("/seek/blokus/", {"clock": "180+2"})
    let_worker_work()
    for answer in (
        beto.post("/play/blokus/", {"opponent": "user", "username": "Ana"}),
        beto.post(f"/m/{ana.create().code}/join/"),
        theirs.tries("rematch/offer"),
        theirs.tries("say", phrase="oops"),
    ):
        assert refusal(answer) == (403, "unavailable_player")
    assert not ana.player.seats.filter(match__status="playing").exists()
    beto.post("/blocks/", {"unblock": Block.objects.get().pk})
    ana.post("/blocks/", {"unblock": Block.objects.get().pk})
    ana.versus(beto)


def test_a_report_is_stored_once_is_my_data_and_goes_with_me(ana, beto, guest, staff):
    _, theirs = ana.versus(beto)
    for _ in range(2):
        report(ana, theirs, reason="cheating")
    for fields in ({"player": staff.player.pk, "reason": "name"}, {"player": beto.player.pk}):
        assert ana.post(f"/m/{theirs.code}/report/", fields).status_code == 422
    assert f"/m/{theirs.code}/thumbnail.svg" in staff.read(REPORTS)
    data = json.loads(unzipped(ana.get("/accounts/data/"))["blocks-and-reports.json"])
    assert [row["reason"] for row in data["reports"]] == ["cheating"]
    ana.post("/accounts/delete/", {"password": PASSWORD})
    assert not Report.objects.exists()


def test_a_ban_asks_first_ends_everything_and_gives_the_points_back(
    ana, beto, guest, staff, mailoutbox
):
    lost = [win(beto, ana) for _ in range(2)]
    points = round(1500 - Rating.objects.get(player__name="Ana").value)
    running, listed = beto.versus(guest)[1], beto.create(opponent="lobby")
    report(ana, lost[0][0], reason="cheating")
    assert "<li>Beto</li>" in do(staff, "ban", Report.objects.get(), url=REPORTS).text
    assert User.objects.get(username="Beto").is_active
    for _ in range(2):
        confirm(staff, "ban", "/admin/accounts/user/", [beto.user])
    assert round(Rating.objects.get(player__name="Ana").value) == 1500
    assert (running.match.winner, listed.match.ending) == (running.number, "cancelled")
    assert guest.get("/players/Beto/").status_code == 404
    assert told(ana)[:2] == [
        "The staff have acted on your report. Thank you.",
        f"An opponent of yours broke the rules, so you get back {points} points in Blokus Duo.",
    ]
    assert "Your opponent was banned, so your match has ended unrated." in told(guest)
    assert "account was closed by the staff" in running.page
    assert "do-rematch" not in running.page
    for chair in (running, lost[0][1]):
        assert refusal(chair.tries("rematch/offer")) == (409, "no_such_offer")
    assert not staff.get(REPORTS).context["cl"].result_list
    assert LogEntry.objects.first().change_message == "Banned."
    let_worker_work()
    assert mailoutbox[0].to == ["beto@example.org"]
    assert not sign_in(Person(), "Beto")
    confirm(staff, "lift_ban", "/admin/accounts/user/", [beto.user])
    assert sign_in(Person(), "Beto")


def test_a_banned_players_table_leads_to_the_replay(ana, beto, staff):
    theirs, other = beto.versus(ana)
    confirm(staff, "ban", "/admin/accounts/user/", [beto.user])
    assert beto.get(theirs.url).url == f"/m/{theirs.code}/"
    assert refusal(beto.get(other.url)) == (403, "not_your_seat")


def test_staff_cannot_ban_themselves(staff):
    assert "cannot be done" in confirm(staff, "ban", "/admin/accounts/user/", [staff.user]).text


def test_an_offensive_name_is_replaced_everywhere(ana, guest, staff):
    member = Person.with_account("Rudeword")
    chairs = [
        member.versus(ana)[0],
        member.versus(ana)[0],
        guest.versus(ana, name="Rudeword Too")[0],
    ]
    chairs[0].does("resign")
    for chair in chairs[1:]:
        report(ana, chair, reason="name")
    confirm(staff, "replace_name")
    pages = ["/", "/matches/", *(f"/m/{c.code}/{path}" for c in chairs for path in ("", "record/"))]
    assert not any("Rudeword" in ana.read(url) for url in pages)
    new = member.player.name
    assert f"The staff replaced your name. You are now {new}." in told(member)
    assert told(guest)[0].startswith("The staff replaced your name.")
    assert (sign_in(Person(), new), sign_in(Person(), "rudeword")) == (True, True)
    assert ana.get("/players/Rudeword/").status_code == 404
    assert "username" in sign_up("Rudeword")[1]
    assert LogEntry.objects.filter(change_message="Name replaced.").count() == 2
    let_worker_work()
    assert "Rudeword" not in str(everything_stored())


def test_a_report_and_its_refund_outlive_the_account_and_its_name(ana, beto, staff):
    cheat = Person.with_account("Cheater")
    lost, running = win(cheat, ana), cheat.versus(beto)
    win(ana, beto)
    gained = ana.player.seats.latest("pk").rating_change
    report(ana, lost[0], reason="cheating")
    LogEntry.objects.log_actions(staff.user.pk, [cheat.user, cheat.player], 2)
    cheat.post("/accounts/delete/", {"password": PASSWORD})
    let_worker_work()
    assert running[1].match.winner == 1
    assert "Cheater" not in str(everything_stored())
    assert "Deleted account" in staff.read(REPORTS)
    for _ in "12":
        confirm(staff, "ban")
    _, rating, graph = beto.get("/players/Ana/").context["standings"][0]
    assert (round(rating.value), graph["low"], graph["high"]) == (
        1500 + gained,
        1500,
        1500 + gained,
    )
    assert told(ana)[0] == "The staff have acted on your report. Thank you."
    assert ana.get(ana.player.notices.exclude(url="").get().url).url == "/players/Ana/"


def test_someone_whom_i_blocked_is_not_offered_to_me(ana, beto, stranger):
    over = beto.versus(ana)[0]
    over.does("resign")
    over.does("rematch/offer")
    challenge = beto.create(opponent="user", username="Ana")
    code = beto.create(opponent="lobby", clock="1d").code
    ana.post("/players/Beto/report/", {"player": beto.player.pk, "block": "on"})
    assert (challenge.match.ending, over.match.offer) == ("declined", "")
    for url, offer in (
        ("/", f"/m/{code}/join/"),
        (f"/m/{code}/", ">Join"),
        ("/players/Beto/", ">Challenge<"),
    ):
        assert (offer in ana.read(url), offer in stranger.read(url)) == (False, True), url


def test_the_admin_gives_no_two_accounts_one_address(ana, beto, staff):
    url = f"/admin/accounts/user/{beto.user.pk}/change/"
    assert "Another account has that address" in staff.post(url, {"email": "ANA@example.org"}).text
    assert staff.post(url, {"email": "beto@example.org"}).status_code == 302
