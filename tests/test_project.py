"""Checks on the project as a whole."""

import gettext
import re
from dataclasses import replace
from html.parser import HTMLParser
from io import BytesIO

import pytest
from django.core.management import call_command

from tests.support.environment import ROOT
from tests.tools import messages


def test_no_migration_is_missing(db):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


def test_every_page_has_a_strict_policy(stranger):
    for url in ("/", "/nowhere/", "/accounts/login/"):
        policy = stranger.get(url)["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_a_fast_session_is_slowed_and_its_neighbour_is_not(ana, beto, settings, monkeypatch):
    monkeypatch.setattr("gameportal.web.throttle._BURST_SECONDS", 3600)
    settings.LIMITS = replace(settings.LIMITS, requests_per_session=2, requests_per_address=4)
    statuses = [person.get("/healthz").status_code for person in (ana, ana, ana, beto, beto)]
    assert statuses == [200, 200, 429, 200, 429]


@pytest.mark.parametrize("app", messages.APPS)
def test_every_sentence_is_translated_and_compiled(app):
    """If this fails, run `make messages` and fill in the catalogue."""
    stored = messages.stored(app)
    assert {(m.id, m.context) for m in stored} == {(m.id, m.context) for m in messages.marked(app)}
    for message in (message for message in stored if message.id):
        sources, results = (
            text if message.pluralizable else [text] for text in (message.id, message.string)
        )
        for source, result in zip(sources, results, strict=True):
            assert result, source
            assert not message.fuzzy, source
            assert set(re.findall(r"%\(\w+\)\w", result)) == set(re.findall(r"%\(\w+\)\w", source))
    shipped, fresh = (
        gettext.GNUTranslations(BytesIO(content))._catalog | {"": ""}
        for content in (
            messages.catalogue_path(app).with_suffix(".mo").read_bytes(),
            messages.compiled(stored),
        )
    )
    assert shipped == fresh


class Words(HTMLParser):
    """What a person would read in a template, apart from its tags."""

    def __init__(self, template):
        super().__init__()
        self.found = []
        marked = r"{% blocktranslate.*?endblocktranslate %}|{%.*?%}|{{.*?}}|{#.*?#}"
        self.feed(re.sub(marked, " ", template, flags=re.DOTALL))

    def handle_data(self, data):
        self.found += re.findall(r"[^\W\d]{2,}", data)

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            if name in ("aria-label", "title", "alt", "placeholder"):
                self.handle_data(value)


def test_templates_hold_no_unmarked_words():
    allowed = {"SVG", "BH", "SB", "Buchholz", "Sonneborn", "Berger"}
    code = re.compile(r"(?s){% block \w*class %}.*?{% endblock %}|<code\b.*?</code\s*>")
    found = {
        path.name: words
        for path in (ROOT / "templates").rglob("*.html")
        if (words := set(Words(code.sub("", path.read_text())).found) - allowed)
    }
    assert found == {}
    assert Words('<p title="Oops">{% translate "Fine" %} now</p>').found == ["Oops", "now"]
