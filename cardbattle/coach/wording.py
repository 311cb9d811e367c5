"""The ideas, in words. `faults.py` and `virtues.py` have the tests under which each is said."""

from django.utils.translation import gettext_lazy as _

from gameportal.coach import Idea

IDEAS = {
    "fights": Idea(
        fault=_("A fight misjudged"),
        hint=_("A card of yours beats the marked one."),
        praise=_("That card beats one of theirs."),
    ),
    "suits": Idea(
        fault=_("A suit bonus overlooked"),
        hint=_("With its suit bonus, a card of yours beats the marked one."),
        praise=_("With its suit bonus, that card beats one of theirs."),
    ),
    "lead": Idea(
        fault=_("A high card held back"),
        hint=_("A high card in attack is hard to beat."),
        praise=_("A high card in attack is hard to beat."),
    ),
    "defend": Idea(
        fault=_("A barrier put at risk"),
        hint=_("A card that falls in defence costs no barrier."),
        praise=_("A card that falls in defence costs no barrier."),
    ),
    "traps": Idea(
        fault=_("A trap not set"),
        hint=_("A face-down card could beat the marked one when it attacks."),
        praise=_("That sets a trap for their attacker."),
    ),
    "order": Idea(
        fault=_("Attacks in the wrong order"),
        hint=_("Think about which card attacks which, and what comes first."),
        praise=_("That attack comes first."),
    ),
    "guess": Idea(
        fault=_("A face-down card misjudged"),
        hint=_("The face-down card is worth attacking."),
        praise=_("That face-down card was worth attacking."),
    ),
    "race": Idea(
        fault=_("The race for barriers"),
        hint=_("You can win in this turn."),
        praise=_("That makes sure of the win."),
    ),
}

SENTENCES = {
    "": _("Another move would have done more."),
    "missed-win": _("You could be sure to win in this turn, beginning with your %(card)s."),
    "missed-survive": _(
        "After this they may win next turn. Your %(card)s could have ruled that out."
    ),
    "missed-safety": _("After this they may win next turn. You were safe as you stood."),
    "lost-to-a-bonus": _("With its suit bonus, their %(other)s is a match for your %(card)s."),
    "missed-a-bonus": _("With its suit bonus, your %(card)s beats their %(other)s."),
    "placed-first": _("Attack with your %(card)s first. Then you know more when you place a card."),
    "other-attacker": _("Another card should have attacked before your %(card)s."),
    "other-target": _("Your %(card)s should have attacked the other marked card."),
    "lost-a-fight": _("Your %(card)s loses to their %(other)s."),
    "missed-a-barrier": _("Your %(card)s could break a barrier."),
    "missed-a-fight": _("Your %(card)s could beat their %(other)s."),
    "long-shot": _(
        "Your %(card)s beats about %(tenths)d in 10 of the cards that this could be. It was not worth it here."
    ),
    "no-try": _(
        "Your %(card)s beats about %(tenths)d in 10 of the cards that this could be. It was worth a try."
    ),
    "no-trap": _("Face down, your %(card)s would beat their %(other)s if that attacked it."),
    "outgunned": _("Their %(other)s beats your %(card)s. In attack, that costs you a barrier."),
    "exposed": _("In attack, your %(card)s costs you a barrier if it is beaten."),
    "held-back": _("Your %(card)s belonged in attack."),
    "too-low": _("Your %(played)s is easier to beat than your %(card)s."),
}
