"""The one place that decides who may see which card."""

from cardbattle.rules.cards import HIDDEN, PACK, Card, Face
from cardbattle.rules.events import EndedTurn, Event, Placed
from cardbattle.rules.state import Fighter, Side, State, View


def view(state: State, seat: int | None, *, reveal: bool = False) -> View:
    if reveal:
        return View(seat, state.sides, state.turn, state.events, state.outcome)
    sides = _side_seen(state.sides[0], seat == 0), _side_seen(state.sides[1], seat == 1)
    events = tuple(_event_seen(event, seat) for event in state.events)
    return View(seat, sides, state.turn, events, state.outcome)


def unseen(side: Side[Face]) -> list[Card]:
    """The cards of its pack that this side, as a view has it, does not show."""
    seen = {*side.hand, *side.destroyed, *(fighter.card for fighter in side.zone if fighter)}
    return [card for card in PACK if card not in seen]


def _side_seen(side: Side[Card], by_owner: bool) -> Side[Face]:
    return Side(
        barriers=_backs(side.barriers),
        standing=side.standing,
        hand=side.hand if by_owner else _backs(side.hand),
        deck=_backs(side.deck),
        zone=side.zone if by_owner else tuple(map(_fighter_seen, side.zone)),
        destroyed=side.destroyed,
    )


def _backs(cards: tuple[Card, ...]) -> tuple[Face, ...]:
    return (HIDDEN,) * len(cards)


def _fighter_seen(fighter: Fighter[Face] | None) -> Fighter[Face] | None:
    return fighter._replace(card=HIDDEN) if fighter and not fighter.face_up else fighter


def _event_seen(event: Event, seat: int | None) -> Event:
    if isinstance(event, Placed) and not event.in_attack and seat != event.seat:
        return Placed(event.number, event.seat, event.slot, HIDDEN, in_attack=False)
    if isinstance(event, EndedTurn) and event.drawn and seat != 1 - event.seat:
        return EndedTurn(event.number, event.seat, HIDDEN)
    return event
