import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browsing import DESKTOP, PHONE, connected, create
from tests.support.environment import ROOT
from tests.support.tour import tour

_CRAMPED_TARGETS = """() => [...document.querySelectorAll("button, .button, select")]
  .filter((e) => e.checkVisibility() && !e.matches(".until-focused, .tray *"))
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


_MISFITS = (ROOT / "tests/support/misfits.js").read_text()
SIZES = (320, 553), (390, 664), (667, 331), (820, 1100), (1024, 600), (1280, 720)


def faults(page, *, with_axe):
    page.wait_for_selector(".settling", state="detached")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
        yield from (f"{width}x{height}: {fault}" for fault in page.evaluate(_MISFITS))
    if with_axe:
        page.evaluate(Axe().axe_script)
    for device, scheme in ((DESKTOP, "light"), (PHONE, "dark")):
        page.set_viewport_size(device["viewport"])
        page.emulate_media(color_scheme=scheme)
        if with_axe:
            yield from page.evaluate(_AXE)
        if "/admin/" not in page.url:
            yield from page.evaluate(_CRAMPED_TARGETS)


@pytest.mark.full
@pytest.mark.parametrize("language", ["es", "en"])
def test_every_page_is_accessible_and_fits(open_browser, site, errors, language):
    page = open_browser(PHONE, locale=language)
    found = {
        name: list(faults(page, with_axe=language == "es"))
        for name in tour(site, page, open_browser())
    }
    assert "404" in errors.pop()
    problems = [f"{name}, {fault}" for name, faults in found.items() for fault in faults]
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<p style='width:40px;overflow:hidden;white-space:nowrap'>one two three</p>", "cut off"),
        ("<p style='width:40px;overflow-wrap:anywhere'>Maximiliano</p>", "broken"),
        ("<p style='width:2000px'>wide</p>", "wider than the screen"),
        ("<div style='height:88px;overflow:auto'><p style='height:536px'></p></div>", "a strip"),
    ],
)
def test_each_kind_of_misfit_is_noticed(open_browser, html, fault):
    page = open_browser()
    page.set_content(html)
    assert [found for found in page.evaluate(_MISFITS) if found.startswith(fault)]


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
