"""Level 2: takes what is there to take. It never looks at a face-down card of the enemy's."""

from cardbattle.bot.sketch import (
    ATTACK,
    BARRIER,
    END_TURN,
    MARGIN,
    PLACE,
    SWITCH,
    VALUE,
    Piece,
    Sketch,
    Step,
)

# A card of this value beats most others, so it may stand in attack and try a face-down card.
_STRONG = 9


def greedy_step(sketch: Sketch) -> Step:
    own, targets = sketch.own, sketch.enemy.zone
    if sketch.may_place and len(own.zone) < 3:
        return _placing(sketch)
    if sketch.turn > 1 and (step := _attacking(own.zone, targets)):
        return step
    for index, piece in enumerate(own.zone):
        if piece.in_attack and piece.may_switch and piece.may_attack:
            return SWITCH, index, 0
    return END_TURN


def _placing(sketch: Sketch) -> Step:
    """The best card if it can do something now. Otherwise a poor one, as a shield."""
    hand, targets = sorted(sketch.own.hand, key=VALUE.__getitem__), sketch.enemy.zone
    if sketch.turn > 1:
        for card in reversed(hand):
            if not targets or any(_beats(card, target) for target in targets):
                return PLACE, card, True
    return PLACE, hand[0], False


def _beats(card: int, target: Piece) -> bool:
    return MARGIN[card][target.card] > 0 if target.face_up else VALUE[card] >= _STRONG


def _attacking(zone: list[Piece], targets: list[Piece]) -> Step | None:
    """The dearest target, by the cheapest card that beats it."""
    best, best_gain = None, -100
    for index, piece in enumerate(zone):
        if not piece.may_attack or not (piece.in_attack or piece.may_switch):
            continue
        if not targets:
            return (BARRIER if piece.in_attack else SWITCH), index, 0
        for aim, target in enumerate(targets):
            if _beats(piece.card, target):
                if target.face_up:
                    gain = 40 * target.in_attack + 2 * VALUE[target.card] - VALUE[piece.card]
                else:
                    gain = VALUE[piece.card] - 30
                if gain > best_gain:
                    best_gain = gain
                    best = (ATTACK, index, aim) if piece.in_attack else (SWITCH, index, 0)
    return best
