"""`make screenshots`: the README's pictures. With a directory, every page at every size."""

import os
import sys
from pathlib import Path

import django

from tests.support.browsing import DESKTOP, PHONE, TABLET, chromium, seat_both
from tests.support.environment import ROOT
from tests.support.site import Site
from tests.support.staging import play_blokus, play_cards
from tests.support.tour import tour

LOOKS = {
    "desktop": DESKTOP | {"color_scheme": "light"},
    "tablet": TABLET | {"color_scheme": "dark"},
    "phone": PHONE | {"color_scheme": "light", "locale": "es"},
}


def for_the_readme(site, open_page):
    """Debian's fonts-inter must be installed."""

    def picture(page, name):
        page.evaluate("document.body.style.fontFamily = 'Inter'")
        page.screenshot(path=ROOT / f"docs/images/{name}.png", animations="disabled")

    pages = open_page(DESKTOP), open_page(DESKTOP)
    play_blokus(seat_both(*pages, "blokus", clock="600+5"))
    pages[0].click("#pick-13")
    pages[0].click("[data-do=next]")
    picture(pages[0], "blokus")
    pages = open_page(PHONE | {"device_scale_factor": 2}), pages[1]
    play_cards(site, seat_both(*pages, "cardbattle", clock="600+5"))
    picture(pages[0], "cardbattle")


def of_every_page(site, open_page, directory, looks):
    for look in looks:
        page = open_page(LOOKS[look])
        for number, name in enumerate(tour(site, page, open_page(DESKTOP))):
            path = directory / f"{look}-{number:02}-{name.replace('/', '-')}.png"
            page.screenshot(path=path, animations="disabled")


def main(directory=None, *looks):
    with Site() as site, chromium() as browser:
        site.up()

        def open_page(options):
            return browser.new_context(base_url=site.url, **options).new_page()

        if directory:
            of_every_page(site, open_page, Path(directory), looks or LOOKS)
        else:
            for_the_readme(site, open_page)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main(*sys.argv[1:])
