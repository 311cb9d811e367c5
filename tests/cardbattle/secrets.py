"""The other half of every leak test: a state that differs only in what a viewer cannot know."""

from dataclasses import replace

from cardbattle.rules.events import EndedTurn, Placed


def reshuffled(state, seat, rng):
    """The state with every card unknown to the seat (None: a spectator) dealt again."""
    swaps = swaps_for(state, seat, rng)
    return state._replace(
        sides=tuple(map(_swap_side, state.sides, swaps)),
        events=tuple(_swap_event(event, seat, swaps, rng) for event in state.events),
    )


def swaps_for(state, seat, rng):
    """For each side, what each card that the seat does not know is to become."""
    return [_swaps(side, owner == seat, rng) for owner, side in enumerate(state.sides)]


def _swaps(side, known_to_viewer, rng):
    unknown = [*side.barriers, *side.deck]
    if not known_to_viewer:
        unknown += [*side.hand, *(f.card for f in side.zone if f and not f.face_up)]
    return dict(zip(unknown, rng.sample(unknown, len(unknown)), strict=True))


def _swap_side(side, swaps):
    def swapped(cards):
        return tuple(swaps.get(card, card) for card in cards)

    return side._replace(
        barriers=swapped(side.barriers),
        hand=swapped(side.hand),
        deck=swapped(side.deck),
        zone=tuple(f and f._replace(card=swaps.get(f.card, f.card)) for f in side.zone),
    )


def _swap_event(event, seat, swaps, rng):
    if isinstance(event, Placed) and not event.in_attack:
        return replace(event, card=swaps[event.seat].get(event.card, event.card))
    if isinstance(event, EndedTurn) and event.drawn and seat != 1 - event.seat:
        # Even if the card has been played since, nobody else knows when it was drawn.
        return replace(event, drawn=rng.choice(list(swaps[1 - event.seat])))
    return event
