import json

from gameportal.phrases.models import Phrase
from tests.support.environment import PASSWORD
from tests.support.people import refusal, unzipped


def test_each_reader_gets_a_phrase_in_their_own_language(ana, beto):
    violet, orange = ana.versus(beto)
    version = violet.match.version
    violet.does("say", phrase="good_luck")
    assert "</i> Buena suerte</li>" in beto.read(orange.url, headers={"Accept-Language": "es"})
    assert violet.match.version == version


def test_there_is_no_free_text_and_no_pestering(ana, beto, wait):
    violet, orange = ana.versus(beto)
    for text in ("Good luck", "", "<b>"):
        assert refusal(violet.tries("say", phrase=text)) == (422, "no_such_phrase")
    for allowed in (4, 4, 4, 0):
        answers = [violet.tries("say", phrase="oops").status_code for _ in range(5)]
        assert answers == [204] * allowed + [429] * (5 - allowed)
        wait(61)
    orange.does("say", phrase="thanks")


def test_phrases_follow_a_guest_into_the_download_and_go_with_the_account(ana, guest, beto):
    guest.versus(beto)[0].does("say", phrase="hello")
    guest.post("/accounts/login/", {"login": "Ana", "password": PASSWORD})
    (said,) = json.loads(unzipped(ana.get("/accounts/data/"))["phrases.json"])
    assert said["words"] == "hello"
    ana.post("/accounts/delete/", {"password": PASSWORD})
    assert not Phrase.objects.exists()
