import json
from zipfile import ZipFile

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone
from django.utils.http import http_date, urlsafe_base64_decode

from gameportal import settings as shipped
from gameportal.notices import push
from gameportal.notices.models import Device
from tests.notices.test_notices import DAY, challenge
from tests.support.environment import PASSWORD
from tests.support.people import Person, let_worker_work, unzipped
from tests.support.push import decrypted, push_service, signed_claims
from tests.tournaments.event import Event


@pytest.fixture
def service(settings, monkeypatch):
    with push_service() as service:
        settings.PUSH_HOSTS = [service.host]
        monkeypatch.setenv("SSL_CERT_FILE", service.certificate)
        yield service


def subscribe(person, service, **options):
    assert person.post("/notices/push/start/", service.subscribe(), **options).status_code == 204


def pushes(service):
    let_worker_work()
    received, service.received[:] = service.received[:], []
    return received


def titles(service):
    return [each.title for each in pushes(service)]


def test_the_tests_reader_decrypts_the_example_of_rfc_8291():
    private, auth, body = map(
        urlsafe_base64_decode,
        (
            "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94",
            "BTBZMqHH6r4Tts7J_aSIgg",
            "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocIn"
            "mYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNW"
            "QexSgSxsj_Qulcy4a-fN",
        ),
    )
    key = ec.derive_private_key(int.from_bytes(private), ec.SECP256R1())
    assert decrypted(body, key, auth) == b"When I grow up, I want to be a watermelon"


def test_a_guests_turn_is_pushed_as_the_rfcs_ask(ana, guest, service, settings, wait):
    settings.PUBLIC_URL = "https://games.example.org:8443"
    guest.cookies["timezone"] = "Asia/Tokyo"
    subscribe(guest, service, headers={"Accept-Language": "es"})
    first, second = ana.versus(guest, "cardbattle", clock="3d")
    first.plays(f"place {first.table.state.sides[0].hand[0].code} defense 1")
    first.plays("end")
    (turn,) = pushes(service)
    due = first.match.due_at
    assert turn.message == {
        "title": "Te toca contra Ana",
        "body": turn.body,
        "url": second.url,
        "tag": first.code,
    }
    assert turn.body.startswith("BattleCard · Te toca, hasta el ")
    assert turn.body.endswith(f"{(due.hour + 9) % 24:02}:{due.minute:02}")
    assert (turn.headers["TTL"], turn.headers["Urgency"]) == (str(3 * DAY), "normal")
    assert turn.headers["Content-Encoding"] == "aes128gcm"
    assert first.code not in str(turn.headers)
    claims = signed_claims(turn.headers["Authorization"])
    assert 3600 < claims.pop("exp") - timezone.now().timestamp() <= DAY
    key = guest.read("/notices/push/key/")
    assert claims == {"aud": f"https://{service.host}", "sub": settings.PUBLIC_URL, "k": key}

    wait(2.5 * DAY)
    (hurry,) = pushes(service)
    assert hurry.title == "Se te acaba el tiempo contra Ana"
    assert (hurry.tag, hurry.headers["Topic"]) == (turn.tag, turn.headers["Topic"])
    assert len(hurry.headers["Topic"]) == 32


def test_a_challenge_a_taken_seek_and_a_round_are_pushed(ana, beto, guest, service):
    subscribe(beto, service)
    challenge(ana)
    assert titles(service) == ["Ana challenges you"]
    for person in (beto, guest):
        person.post("/seek/blokus/", {"clock": "3d"})
    assert titles(service) == [f"Your match with Guest {guest.player.pk} has begun"]
    event = Event(ana, "One")
    event.enter("Beto", beto)
    event.does("next")
    (call,) = pushes(service)
    assert (call.title, call.url) == (
        "Your tournament game with One has begun",
        event.chair("Beto").url,
    )
    assert (call.headers["TTL"], call.headers["Urgency"]) == ("60", "high")
    event.chair("One").does("resign")
    assert titles(service) == []


def test_none_while_i_look_but_one_if_i_leave_it_unplayed(ana, beto, service, wait):
    subscribe(beto, service)
    violet, orange = ana.versus(beto)
    orange.looks()
    violet.plays()
    orange.plays()
    violet.plays()
    for _ in range(3):
        assert "Your turn" in orange.page
        assert titles(service) == []
        wait(20)
    beto.leaves()
    assert titles(service) == ["Your turn against Ana"]
    assert "Your turn" in orange.page
    wait(3600)
    assert titles(service) == []


@pytest.mark.parametrize(("status", "is_kept"), [(404, 0), (410, 0), (403, 1), (307, 1)])
def test_a_refusal_is_not_tried_again_nor_a_redirect_followed(
    ana, beto, service, wait, status, is_kept
):
    subscribe(beto, service)
    service.answers.append((status, {"Location": Device.objects.get().endpoint}))
    challenge(ana)
    assert len(pushes(service)) == 1
    wait(3600)
    assert (pushes(service), Device.objects.count()) == ([], is_kept)


@pytest.mark.parametrize("as_date", [False, True])
def test_too_many_requests_holds_back_all_of_that_devices_pushes(ana, beto, service, wait, as_date):
    subscribe(beto, service)
    later = http_date(timezone.now().timestamp() + 120) if as_date else "120"
    service.answers.append((429, {"Retry-After": later}))
    challenge(ana)
    assert len(pushes(service)) == 1
    beto.versus(ana)
    wait(115)
    assert pushes(service) == []
    wait(6)
    assert sorted(titles(service)) == ["Ana challenges you", "Your match with Ana has begun"]


def test_a_service_that_fails_is_tried_again(ana, beto, service, wait):
    subscribe(beto, service)
    service.answers.append((503, {}))
    challenge(ana)
    pushes(service)
    wait(6)
    assert titles(service) == ["Ana challenges you"]


def test_failed_tries_do_not_count_as_challenges(ana, beto, service, wait):
    subscribe(beto, service)
    service.answers += [(429, {"Retry-After": "5"})] * 11
    challenge(ana)
    for _ in range(12):
        let_worker_work()
        wait(61)
    assert len(service.received) == 12


def test_a_push_that_waits_does_not_reach_the_devices_next_owner(ana, beto, guest, service):
    subscription = service.subscribe()
    beto.post("/notices/push/start/", subscription)
    challenge(ana)
    guest.post("/notices/push/start/", subscription)
    assert titles(service) == []


def test_a_move_that_keeps_the_turn_replaces_the_reminder(ana, beto, service, wait):
    subscribe(ana, service)
    first, _ = ana.versus(beto, "cardbattle", clock="3d")
    wait(2.5 * DAY)
    assert titles(service)[-1] == "Your time against Beto is running out"
    first.plays(f"place {first.table.state.sides[0].hand[0].code} defense 1")
    assert titles(service) == ["Your turn against Beto"]


def test_an_offer_with_no_clock_says_whose_turn_it_is(ana, beto, service):
    subscribe(beto, service)
    violet, orange = ana.versus(beto, clock="none")
    for chair in (violet, orange):
        chair.plays()
    violet.does("draw/offer")
    violet.plays()
    assert [(each.title, each.body) for each in pushes(service)] == [
        ("Ana offers a draw", "Blokus Duo · Your turn")
    ]


def test_a_device_follows_its_session(ana, beto, guest, service):
    def count_told():
        chair = challenge(ana)
        told = len(pushes(service))
        chair.does("abort")
        return told

    tablet = Person()
    for person in (beto, guest, tablet):
        subscribe(person, service)
    assert count_told() == 1
    for person in (guest, tablet):
        person.post("/accounts/login/", {"login": "Beto", "password": PASSWORD})
    assert count_told() == 3
    tablet.post("/accounts/logout/")
    assert count_told() == 2
    new = dict.fromkeys(("password1", "password2"), "edge-to-edge!")
    beto.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert count_told() == 1
    (device,) = json.loads(unzipped(beto.get("/accounts/data/"))["notices.json"])["devices"]
    assert service.host in device["endpoint"]
    beto.post("/notices/push/stop/")
    assert (count_told(), Device.objects.count()) == (0, 0)


def test_challenges_cannot_keep_a_phone_buzzing(ana, beto, service):
    subscribe(beto, service)
    for _ in range(12):
        chair = challenge(ana)
        let_worker_work()
        chair.does("abort")
    assert len(service.received) == 10


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://web.push.apple.com/Q", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/g", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=B%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com/a b\r\nX: y", False),
    ],
)
def test_only_the_browsers_own_services_are_known(settings, endpoint, is_known):
    settings.PUSH_HOSTS = shipped.PUSH_HOSTS
    assert push.is_known_service(endpoint) == is_known


@pytest.mark.parametrize(
    "wrong", [{"endpoint": "https://example.org/a"}, {"p256dh": "B" * 87}, {"auth": "ñ" * 22}]
)
def test_a_subscription_that_could_not_work_is_refused(guest, service, wrong):
    assert guest.post("/notices/push/start/", service.subscribe() | wrong).status_code == 422
    assert not Device.objects.exists()


def test_the_key_is_made_once_and_is_in_the_backup(workerless, visit, tmp_path):
    first, second = (visit(workerless.webs[0]).get("/notices/push/key/").text for _ in range(2))
    assert (first, len(urlsafe_base64_decode(first))) == (second, 65)
    workerless.manage("backup", tmp_path / "site.zip")
    ((pem,),) = workerless.query("SELECT pem FROM notices_pushkey")
    assert json.dumps(pem).encode() in ZipFile(tmp_path / "site.zip").read("notices_pushkey.jsonl")
