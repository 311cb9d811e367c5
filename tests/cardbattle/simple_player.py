"""A player who knows nothing but some of the lessons' rules, to show that each is worth knowing."""

from cardbattle.coach.choices import distinct, margin, share_beaten
from cardbattle.coach.proof import Goal, Proof
from cardbattle.rules import Attack, AttackBarrier, Card, EndTurn, Place, Switch

RULES = "fights", "suits", "lead", "defend", "traps", "order", "guess", "race"


def pair_for(rule):
    """Both know the other rules, but for the race, whose search is slow."""
    others = set(RULES) - {"race", rule}
    return others | {rule}, others


def choose(view, known, rng):
    own, enemy = (view.sides[seat] for seat in (view.turn.seat, 1 - view.turn.seat))
    shown = [f for f in enemy.zone if f and isinstance(f.card, Card)]
    threats = [f.card for f in shown if f.in_attack]
    if "race" in known and (winning := next(Proof(Goal.WIN).sound_actions(view), None)):
        return winning

    def beats(card, other):
        return margin(card, other) > 0 if "suits" in known else card.value > other.value

    def has_prey(card):
        return not view.turn.is_first and any(beats(card, f.card) for f in shown)

    def is_outgunned(card):
        return "defend" in known and not has_prey(card) and any(beats(t, card) for t in threats)

    def attack(card, other):
        """In order: sure wins by the weakest card, then guesses by the strongest, then placing."""
        is_guess = not isinstance(other.card, Card)
        if is_guess and not ("guess" in known and share_beaten(card, enemy) > 0.3):
            return -1
        if not is_guess and "fights" in known and not beats(card, other.card):
            return -1
        if "order" not in known:
            return 60
        if is_guess:
            return (85 if card.value > 8 else 20) + card.value / 13
        return 60 + (13 * other.in_attack + other.card.value - card.value) / 2

    def place(card, in_attack):
        is_trap = threats and all(beats(card, threat) for threat in threats)
        if "traps" in known and is_trap and not in_attack and view.turn.is_first:
            return 84
        if in_attack == is_outgunned(card):
            return -1
        return 80 + card.value / 13 * ("lead" in known) + 2 * has_prey(card)

    def worth(action):
        match action:
            case AttackBarrier():
                return 50
            case Attack(slot, target):
                return attack(own.zone[slot].card, enemy.zone[target])
            case Place(card, in_attack):
                return place(card, in_attack)
            case Switch(slot) if own.zone[slot].in_attack:
                return 5 if is_outgunned(own.zone[slot].card) else -1
            case Switch(slot):
                return 90 if has_prey(own.zone[slot].card) or not any(enemy.zone) else -1
            case EndTurn():
                return 0

    return max(distinct(view), key=lambda action: worth(action) + rng.random() / 100)
