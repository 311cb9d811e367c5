"""What a match's origin allows. A feature registers its own, and passes the name in `Terms`."""

from dataclasses import dataclass
from datetime import timedelta

from gameportal.models import Match, Offer

LOCAL, FROM_A_POSITION = "local", "position"


@dataclass(frozen=True)
class Policy:
    may_abort: bool = True
    offers: frozenset[str] = frozenset(Offer.values)
    # Hints, which are in any case only for matches against the computer.
    engine_may_help: bool = True
    # Whoever makes no first action in time loses. Otherwise the match is aborted.
    no_show_loses: bool = False
    # With no clock, how long a person may take over an action before they lose.
    patience: timedelta | None = None
    # Both players sit at one screen: the table follows the turn, and only a draw needs an answer.
    shares_device: bool = False
    # A guest sits under a name that the feature gave, and only the feature changes it.
    names_guests: bool = False
    # `Terms.is_public` holds, however the match is played.
    keeps_publicity: bool = False
    # The route, taking the match's code, to which a player goes on afterwards.
    leads_to: str = ""


_USUAL = Policy()
_policies = {LOCAL: Policy(engine_may_help=False, shares_device=True)}


def register(origin: str, policy: Policy) -> None:
    _policies[origin] = policy


def of(match: Match) -> Policy:
    """A match outlives the feature that made it, and then follows the usual policy."""
    return _policies.get(match.origin, _USUAL)


def origins_that_name_guests() -> list[str]:
    return [origin for origin, policy in _policies.items() if policy.names_guests]


def allows_hints(match: Match) -> bool:
    return match.against_computer and of(match).engine_may_help
