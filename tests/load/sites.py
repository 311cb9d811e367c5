"""Sites for load runs. They start their own services, on loopback."""

from contextlib import ExitStack, contextmanager

from tests.support.processes import Postgres, Redis
from tests.support.site import Site

SETUPS = "embedded", "hosted"
# Every simulated person comes from one address, and some never pause.
_LIMITS = "requests_per_address=9999999 requests_per_session=9999999 new_matches=9999999"


@contextmanager
def migrated(setup, **more):
    with ExitStack() as stack:
        services, settings = {}, {}
        if setup == "hosted":
            services = {"postgres": Postgres(), "redis": Redis()}
            postgres, redis = map(stack.enter_context, services.values())
            settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.new_database()}
        site = stack.enter_context(Site(GAMEPORTAL_LIMITS=_LIMITS, **settings, **more))
        site.services = services
        site.migrate()
        yield site


def stock(site, call):
    return site.shell(f"from tests.load import stock\nresult = stock.{call}")
