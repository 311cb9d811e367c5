import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browsing import DESKTOP, PHONE, connected, create
from tests.support.tour import tour

_CRAMPED_TARGETS = """() => [...document.querySelectorAll("button, .button, select")]
  .filter((e) => e.checkVisibility())
  .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 40 || e.scrollWidth > e.offsetWidth + 4)
  .map((e) => e.outerHTML.slice(0, 80))"""


# Preloading would make axe itself break the content security policy.
_AXE = """async () => {
  document.getAnimations().forEach((animation) => animation.cancel());
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter((found) => ["serious", "critical"].includes(found.impact))
    .map((found) => `${found.id}: ${found.nodes[0].html.slice(0, 120)}`);
}"""


def faults(page):
    page.evaluate(Axe().axe_script)
    for device, scheme in ((DESKTOP, "light"), (PHONE, "dark")):
        page.set_viewport_size(device["viewport"])
        page.emulate_media(color_scheme=scheme)
        yield from page.evaluate(_AXE)
        # The page clips what sticks out, so its own scroll width would never tell.
        if page.evaluate("document.body.scrollWidth") > device["viewport"]["width"]:
            yield "scrolls sideways"
        if "/admin/" not in page.url:
            yield from page.evaluate(_CRAMPED_TARGETS)


@pytest.mark.full
def test_every_page_is_accessible_and_fits(open_browser, site, errors):
    # Spanish has the longer words.
    page = open_browser(PHONE, locale="es")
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
    assert sum(sizes) < 100_000
