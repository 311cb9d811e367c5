"""Every form acts once, however often it is sent."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import asdict
from html.parser import HTMLParser
from urllib.parse import urljoin

import httpx
from django.db import transaction

from gameportal.core.coaching import Judgement
from gameportal.learning.models import Review
from gameportal.models import Match, Submission
from gameportal.tournaments import entries
from tests.classes.school import School
from tests.sign_in.test_addresses import link_in, sent
from tests.support.environment import PASSWORD, ROOT
from tests.support.people import Person, everything_stored, play_on
from tests.support.programs import Program
from tests.support.wire import match_of
from tests.tournaments.event import Event

TYPED = {
    **dict.fromkeys(("password", "oldpassword"), PASSWORD),
    **dict.fromkeys(("password1", "password2"), "edge-to-edge!"),
    **{"login": "Ana", "username": "Newcomer", "name": "Typed", "email": "new@example.org"},
    "pupils": "Zoë",
    "text": "(;GM[Blokus Duo];B[e10];W[j5])",
}
# `result.jinja` is in a frame, and is pressed in tests/browser. The rest have no form of their own
# on a page that a person reaches, or change nothing by being sent twice.
_NOT_TRIED = {
    "display/result.jinja",
    "notices/unsubscribe.html",
    "account/password_set.html",
    "account/reauthenticate.html",
}


class Forms(HTMLParser):
    """`presses` has what a browser would send for each button of each form that posts."""

    def __init__(self, text, url=""):
        super().__init__()
        self.presses, self._url, self._form = [], url, None
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name, kind = given.get("name"), given.get("type", "submit" if tag == "button" else "text")
        if tag == "form" and given.get("method") == "post":
            self._form = {"action": given.get("action") or "", "fields": {}, "buttons": []}
        elif self._form and tag in ("button", "input") and kind == "submit":
            self._form["buttons"].append(given)
        elif self._form and tag == "select" and name == "work":
            self._form["fields"][name] = "blokus 5"
        elif self._form and tag in ("input", "textarea") and name and kind != "file":
            fields = self._form["fields"]
            if kind != "radio" or "checked" in given or name not in fields:
                fields[name] = given.get("value") or TYPED.get(name, "on" * (kind == "checkbox"))

    def handle_endtag(self, tag):
        if tag == "form" and self._form:
            for button in self._form["buttons"]:
                own = {button["name"]: button.get("value", "")} if "name" in button else {}
                url = urljoin(self._url, button.get("formaction", self._form["action"]))
                self.presses.append((url, self._form["fields"] | own))
            self._form = None


def pages(ana, beto, staff):
    """Each with its visitor."""
    over = ana.versus(beto)
    play_on(over, 4)
    over[0].does("resign")
    running = ana.versus(beto)[0].match
    event = Event(ana, "One", "Two")
    event.does("next")
    entrant, pairing = event.entrant("One"), event.row.pairings.get()
    bot, imported = Program.called("Robby", ana).bot, ana.imports("(;GM[Blokus Duo];B[e10])")
    ana.post("/accounts/email/", {"email": "anna@example.org", "password": PASSWORD})
    confirmation = link_in(sent()["anna@example.org"])
    (forgetful := Person()).post("/accounts/password/reset/", {"email": "beto@example.org"})
    yield forgetful, forgetful.get(link_in(sent()["beto@example.org"])).url
    ana.post(
        f"/players/{Person.with_account('Pest').player.name}/report/", {"player": 5, "block": "on"}
    )
    for url in (
        *("/", "/play/blokus/", "/rules/blokus/", "/name/", "/import/", "/blokus/studies/"),
        *("/learn/", "/blokus/puzzles/1/"),
        *("/accounts/login/", "/accounts/signup/", "/accounts/password/reset/"),
        *(f"/m/{beto.create().code}/", f"/m/{over[0].code}/", event.url),
        f"{event.url}back/{entries.key_to(entrant)}/",
    ):
        yield Person(enforce_csrf_checks=True), url
    for url in (
        *("/accounts/bots/", f"/accounts/bots/{bot.pk}/delete/", "/accounts/email/", confirmation),
        *("/accounts/password/change/", "/accounts/delete/", "/accounts/logout/"),
        *(
            "/notices/mail/",
            "/players/Beto/report/",
            "/blocks/",
            "/t/new/",
            f"{Event(ana).url}time/",
        ),
        *(f"{event.url}players/{entrant.pk}/", f"{event.url}results/{pairing.pk}/"),
        *(ana.post("/blokus/studies/").url, f"/history/imported/{imported[3:-1]}/delete/"),
    ):
        yield ana, url
    yield ana, f"{ana.post('/blokus/studies/').url}set-up/"
    yield from class_pages(ana, beto)
    review = Review.objects.create(match=over[0].match, steps=[asdict(Judgement(0, "", 0, ""))] * 4)
    review.steps[0] = asdict(Judgement(0, "e10", 0, "j5", cost=9))
    review.save()
    yield ana, f"/blokus/{over[0].code}/1/retry/?move=j5"
    yield staff, f"/admin/gameportal/match/{running.pk}/change/"
    yield staff, ("/admin/accounts/user/", {"action": "ban", "_selected_action": beto.user.pk})


def class_pages(teacher, member):
    school = School(teacher, "Li", "Omar")
    teacher.post(f"{school.url}work/", {"work": "blokus 3"})
    for path in ("", "pupils/", "new-season/", "delete/"):
        yield teacher, school.url + path
    for url in ("/classes/new/", school.path_of("Li"), f"{school.path_of('Li')}remove/"):
        yield teacher, url
    yield member, teacher.get(teacher.post("/clubs/new/", {"name": "Club"}).url).context["link"]
    yield Person(), school.cards["Li"]["link"]
    TYPED["code"] = school.cards["Omar"]["code"]
    yield school.signs_in("Li"), "/not-me/"


def test_every_form_acts_once_whether_or_not_its_first_answer_arrived(ana, beto, staff):
    shown = set()
    for person, url in pages(ana, beto, staff):
        page = person.get(url) if isinstance(url, str) else person.post(*url)
        shown |= {template.name for template in page.templates}
        for action, fields in Forms(page.text, page.request["PATH_INFO"]).presses:
            with transaction.atomic():
                cookies = deepcopy(person.cookies)
                first, stored = person.post(action, fields), everything_stored()
                assert first.status_code < 400, (url, action, fields)
                arrived = deepcopy(person.cookies)
                for person.cookies in (deepcopy(arrived), deepcopy(cookies)):
                    again = person.post(action, fields)
                    assert (again.get("Location"), again.text) == (
                        first.get("Location"),
                        first.text,
                    )
                    assert everything_stored() == stored, (url, action)
                    assert person.cookies.output([]) == arrived.output([]), (url, action)
                person.cookies = cookies
                transaction.set_rollback(True)
    with_forms = {
        str(path.relative_to(ROOT / "templates"))
        for path in (ROOT / "templates").rglob("*.*")
        if 'method="post"' in path.read_text()
    }
    assert with_forms - shown == _NOT_TRIED


def press(person, url, action):
    return next(f for at, f in Forms(person.read(url), url).presses if at.endswith(action))


def test_a_program_acts_each_time_and_so_does_another_choice(guest):
    fields = press(guest, "/rules/blokus/", "/play/blokus/")
    for sent_fields in (fields, fields, fields | {"level": "2"}, {}, {}):
        guest.post("/play/blokus/", sent_fields)
    assert Match.objects.count() == 4


def test_a_refused_form_may_be_sent_again(ana, guest, wait):
    offer = ana.create(opponent="lobby", clock="300+5")
    fields = press(guest, f"/m/{offer.code}/", "/join/")
    wait(1)
    ana.leaves()
    wait(10)
    assert guest.post(f"/m/{offer.code}/join/", fields).status_code == 409
    ana.connects()
    assert guest.post(f"/m/{offer.code}/join/", fields).status_code == 302


def test_a_reloaded_token_still_works_and_is_for_nobody_else(ana):
    bot = Program.called("Robby", ana).bot
    url, fields = f"/accounts/bots/{bot.pk}/token/", press(ana, "/accounts/bots/", "/token/")
    (token,) = {re.search(r"gpbot_\w+", ana.post(url, fields).text)[0] for _ in "12"}
    assert Program(token).read("me/")["name"] == "Robby"
    assert token[6:] not in str(everything_stored())
    ana.post("/accounts/logout/")
    assert ana.post(url, fields).url.startswith("/accounts/login/")


def test_a_request_that_died_holds_up_nobody_for_good(guest, wait):
    fields = press(guest, "/rules/blokus/", "/play/blokus/")
    guest.post("/play/blokus/", fields)
    Submission.objects.update(encrypted_answer="")
    wait(31)
    assert guest.post("/play/blokus/", fields).status_code == 302


def test_presses_at_one_moment_on_two_processes_give_one_seat_and_one_account(hosted, visit):
    invitation = match_of(visit(hosted.webs[0]).create())
    for path, lands_on in ((invitation, 'data-seat="1"'), ("/accounts/signup/", ">Newcomer</a>")):
        visitor = visit(hosted.webs[0])
        action, fields = Forms(visitor.get(path).text, path).presses[-1]

        def send(web, action=action, fields=fields, cookies=dict(visitor.http.cookies)):  # noqa: B006
            with httpx.Client(cookies=cookies, trust_env=False, follow_redirects=True) as client:
                return client.post(web.url + action, data=fields).text

        with ThreadPoolExecutor(6) as pool:
            assert [lands_on in page for page in pool.map(send, hosted.webs * 3)] == [True] * 6


def test_a_second_join_with_another_name_and_no_session_yet_gets_the_same_seat(ana, guest):
    invitation = f"/m/{ana.create().code}/"
    first, second = (press(guest, invitation, "/join/") | {"name": n} for n in ("", "Zoë"))
    cookies = deepcopy(guest.cookies)
    seat = guest.post(f"{invitation}join/", first).url
    guest.cookies = cookies
    assert guest.post(f"{invitation}join/", second).url == seat
    guest.read(seat)


def test_whoever_else_sends_the_same_form_acts_once_too(ana, beto):
    fields = press(ana, "/rules/blokus/", "/play/blokus/")
    assert (
        len({person.post("/play/blokus/", fields)["Location"] for person in (ana, beto) * 2}) == 2
    )
