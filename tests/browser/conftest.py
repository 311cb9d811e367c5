from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.support.browsing import DESKTOP, chromium
from tests.support.site import Site

# Chromium and htmx report a refused request or a lost connection as a console error.
_FROM_THE_NETWORK = ("Failed to load resource", "WebSocket connection to", "[object ", "htmx:")


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def site(browser):
    with Site() as site:
        yield site.up()
        assert "Traceback" not in site.logs


@pytest.fixture
def errors():
    """The console's errors. A test that expects some takes them out."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def forgive_network(errors):
    yield
    errors[:] = [error for error in errors if not error.startswith(_FROM_THE_NETWORK)]


@pytest.fixture
def open_browser(browser, site, errors):
    """Each call gives a page with cookies of its own."""
    contexts = []

    def open_one(device=DESKTOP, **options):
        context = browser.new_context(base_url=site.url, **device, **options)
        contexts.append(context)
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        return context.new_page()

    yield open_one
    seen = errors[:]
    for context in contexts:
        # Closing has no timeout, and can hang on a page that is on its way to another.
        for page in context.pages:
            with suppress(Error):
                page.goto("about:blank", timeout=5000)
        context.close()
    errors[:] = seen
