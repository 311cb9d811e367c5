import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browsing import DESKTOP, PHONE, connected, create
from tests.support.tour import tour

_SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, select")]
  .filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 40)
  .map((e) => e.outerHTML.slice(0, 80))"""


def faults(page):
    page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
    # Preloading makes axe itself break the content security policy.
    for found in (
        Axe()
        .run(page, options={"resultTypes": ["violations"], "preload": 0})
        .response["violations"]
    ):
        if found["impact"] in ("serious", "critical"):
            yield found["id"], [node["html"][:120] for node in found["nodes"][:3]]
    # The page clips what sticks out, so its own scroll width would never tell.
    if page.evaluate("document.body.scrollWidth") > page.viewport_size["width"]:
        yield "scrolls sideways"
    if "/admin/" not in page.url:
        yield from page.evaluate(_SMALL_TARGETS)


@pytest.mark.parametrize(
    ("device", "scheme", "locale"), [(DESKTOP, "light", "en"), (PHONE, "dark", "es")]
)
def test_every_page_is_accessible_and_fits(open_browser, site, errors, device, scheme, locale):
    page = open_browser(device, color_scheme=scheme, locale=locale)
    found = {name: list(faults(page)) for name in tour(site, page, open_browser())}
    assert {name: problems for name, problems in found.items() if problems} == {}
    assert "404" in errors.pop()


@pytest.mark.parametrize("game", ["blokus", "cardbattle"])
def test_a_tables_first_load_is_light(open_browser, game):
    creator = create(open_browser(), game, opponent="computer")
    page = open_browser(storage_state=creator.context.storage_state())
    page.goto(creator.url)
    sizes = connected(page).evaluate(
        "performance.getEntries().map((entry) => entry.transferSize).filter(Boolean)"
    )
    print(f"{game}: {sum(sizes)} bytes in {len(sizes)} requests")
    assert len(sizes) > 10
    assert sum(sizes) < 150_000
