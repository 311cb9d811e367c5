"""The lessons. A step with a goal is proved, and one with a single choice is judged."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from cardbattle import rules
from cardbattle.coach import virtues
from cardbattle.coach.choices import is_same
from cardbattle.coach.exercise import SureTurn
from cardbattle.coach.proof import Goal
from cardbattle.rules import PACK, Card, Fighter, Side, State
from cardbattle.rules.actions import parse_card
from cardbattle.rules.state import BARRIERS, HAND_SIZE, Turn
from gameportal.coach import Choice, Coach, Lesson, Step
from gameportal.core.coaching import Remark

_LOW_HAND, _DECK = "AD AS 2C 3S", 38


def table(barriers: tuple[int, int], own: str, enemy: str, hand: str = "", turn: int = 6) -> State:
    """All for the mover first. A zone is like "9H 4C/d KS/?": in attack, in defence, face down.
    With no hand, a card has been placed already."""
    held = [parse_card(code) for code in (hand or _LOW_HAND).split()]
    near, far = _side(barriers[0], own, held), _side(barriers[1], enemy, [])
    return State((far, near) if turn % 2 else (near, far), Turn(turn, placed=not hand))


def _side(standing: int, zone: str, hand: list[Card]) -> Side[Card]:
    written = (each.partition("/") for each in zone.split())
    fighters = [Fighter(parse_card(code), not how, how != "?") for code, _slash, how in written]
    rest = [card for card in PACK if card not in (*hand, *(each.card for each in fighters))]
    hand = hand or [rest.pop() for _ in range(HAND_SIZE - 1)]
    slots = (*fighters, None, None, None)[:3]
    return Side(
        tuple(rest[:BARRIERS]), standing, tuple(hand), tuple(rest[BARRIERS:][:_DECK]), slots
    )


def made_for(coach: Coach) -> Mapping[str, Lesson]:
    def win(state: State) -> SureTurn:
        return SureTurn(state, Goal.WIN)

    def survive(state: State) -> SureTurn:
        return SureTurn(state, Goal.SURVIVE)

    def choice(idea: str, state: State, *actions: str) -> Choice:
        best = [rules.parse(action) for action in actions]
        right = [rules.notate(a) for each in best for a in rules.legal(state) if is_same(a, each)]
        point = virtues.of(rules.view(state, state.turn.seat), best[0], idea) or Remark()
        return Choice(coach, state, state.turn.seat, right, point)

    # fmt: off
    return {
        "turn": Lesson(_("A turn"), [
            Step(_("The brown card at the top is their last barrier. Break it to win: tap your 8♥, and attack."),
                 win(table((5, 1), "8H", ""))),
            Step(_("Each turn you draw up to five cards, and may place one. In attack, it can attack at once."),
                 win(table((5, 1), "", "", "4C 6D 7S 9H QC"))),
            Step(_("Each card attacks once a turn. One that has done nothing else can first be turned to attack."),
                 win(table((5, 2), "5S 10D/d", ""))),
        ]),
        "fights": Lesson(_("Win a fight"), [
            Step(_("Their cards guard their barriers. The higher card wins: beat one in attack, and a barrier falls too."),
                 win(table((5, 1), "9H", "JH 6H"))),
            Step(_("A card in defence falls only to a higher one, and takes no barrier with it. Clear it away, and strike."),
                 win(table((5, 1), "10D 3D", "7D/d"))),
            Step(_("An ace is 1, and a jack, queen and king are 11, 12 and 13. Find the card that wins."),
                 win(table((5, 1), "", "QS", "AS 8S 10S JS KS"))),
        ]),
        "suits": Lesson(_("The suits"), [
            Step(_("Clubs get 6 more against spades. That lets a low card beat a king."),
                 win(table((5, 1), "", "KS", "8C 9D 10H JD QH"))),
            Step(_("Spades get 4 more against diamonds, and 2 more against hearts."),
                 win(table((5, 1), "9S", "QH QD"))),
            Step(_("Against clubs, diamonds get 4 more and hearts 2. The button with the four suits has the chart."),
                 win(table((5, 1), "", "QC", "9D 10H JC QC KS"))),
        ]),
        "lead": Lesson(_("Lead with a high card"), [
            Step(_("Nobody attacks on their first turn. Place a card in attack that is hard to beat."),
                 choice("lead", table((5, 5), "", "", "AC 2S 3D 5C QH", turn=0), "place QH attack 1")),
            Step(_("Do not save your best card for later. In your hand it does nothing."),
                 choice("lead", table((5, 5), "", "", "4S 5H 6C 7D KH", turn=0), "place KH attack 1")),
        ]),
        "defend": Lesson(_("When to defend"), [
            Step(_("A card that falls in defence costs no barrier. Make yours safe, and end your turn."),
                 survive(table((1, 5), "4H 6D/d 3C/d", "QH KD"))),
            Step(_("With no card on the table, your barriers are open. Guard them, and end your turn."),
                 survive(table((2, 5), "", "KH", "2C 3D 4S 5H 6C"))),
            Step(_("They may place one more card. Two attackers need two guards."),
                 survive(table((1, 4), "5D", "KC", "2H 3S 4C 6S 7H"))),
        ]),
        "traps": Lesson(_("Set a trap"), [
            Step(_("An attacker that meets a higher card falls. Lay one face down that beats theirs."),
                 choice("traps", table((5, 5), "", "10D", "2H 3H 4C 7S 8D", turn=1), "place 7S defence 1")),
            Step(_("You cannot attack yet, but a face-down card can still win a fight."),
                 choice("traps", table((5, 5), "", "QH", "2C 3S 5D 6H KD", turn=1), "place KD defence 1")),
        ]),
        "order": Lesson(_("The order of attacks"), [
            Step(_("You must win both fights. Work out which card takes which."),
                 win(table((5, 2), "KH 8H", "6H QH"))),
            Step(_("A tie between two cards in attack removes both. It can clear the way."),
                 win(table((5, 1), "JD 2D", "JD"))),
            Step(_("Your slots are full. Lose a fight on purpose, to make room for a better card."),
                 win(table((5, 1), "2H 3H 4H", "10H", "AH 5H 6H 7H KH"))),
        ]),
        "guess": Lesson(_("A face-down card"), [
            Step(_("A high card beats most of what a face-down card could be. Attack it."), choice("guess", table((5, 5), "QD", "4S/?"),
                 "attack 1 1")),
            Step(_("If your high card beats this one, the low one can reach a barrier."), choice("guess", table((4, 4), "2S KD", "5C/?"),
                 "attack 2 1")),
            Step(_("Never guess when you can be sure. Win without touching the face-down card."),
                 win(table((3, 1), "KH", "8C/? 9H"))),
        ]),
        "race": Lesson(_("The race for barriers"), [
            Step(_("Count before you defend. Three attackers can break three barriers."),
                 win(table((1, 3), "QS/d 4D/?", "9S", "2C 3H 5S 6C 7D"))),
            Step(_("If you cannot win now, count: each of their attackers needs a guard, or costs you a barrier."),
                 survive(table((2, 5), "6H", "9D 7D", "2S 3H 4H 5H JD"))),
        ]),
    }
    # fmt: on
