from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error

from tests.support.browsing import DESKTOP, chromium, launch
from tests.support.processes import program
from tests.support.push import push_service
from tests.support.site import Site

# Chromium and htmx report a refused request or a lost connection as a console error.
_FROM_THE_NETWORK = ("Failed to load resource", "WebSocket connection to", "[object ", "htmx:")


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def pushes():
    with push_service() as service:
        yield service


@pytest.fixture
def full_browser(browser):
    """Chromium's headless shell shows no notifications."""
    with closing(launch(browser.browser_type, program("chromium"))) as launched:
        yield launched


@pytest.fixture(scope="package")
def site(browser, pushes):
    with Site(TEST_PUSH_HOST=pushes.host, SSL_CERT_FILE=pushes.certificate) as site:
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

    def open_one(device=DESKTOP, on=browser, **options):
        context = on.new_context(base_url=site.url, **device, **options)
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
