from contextlib import ExitStack

import pytest

from tests.support.site import Site
from tests.support.wire import Visitor


@pytest.fixture(scope="module")
def embedded():
    with Site() as site:
        yield site.up()


@pytest.fixture(scope="module")
def hosted(postgres, redis):
    """Two web processes, on PostgreSQL and Redis."""
    with Site(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.new_database()) as site:
        yield site.up(webs=2)


@pytest.fixture
def visit():
    """`visit(web)` makes a new visitor to that process."""
    with ExitStack() as stack:
        yield lambda web, **options: stack.enter_context(Visitor(web.url, **options))
