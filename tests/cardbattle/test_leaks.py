"""Deal again all that a viewer cannot know: every byte that they are sent must stay the same."""

import re
from random import Random

import pytest

from cardbattle import rules
from cardbattle.rules import PACK, Place
from gameportal.api import tokens
from gameportal.api.models import Bot
from gameportal.core.rules import states
from gameportal.display.frames import render_table
from gameportal.matches.table import Table
from tests.cardbattle.secrets import swaps_for
from tests.support.people import play_on, refusal, unzipped
from tests.support.programs import Program

_TOKEN = re.compile(r'name="(?:csrfmiddlewaretoken|once)" value="\w+"')


def deal_again(chair, viewer, rng):
    """Rewrites the stored set-up, moves and snapshot as if other cards had been dealt."""
    table = chair.table
    swaps = swaps_for(table.state, viewer, rng)
    decks = [
        [swap.get(card, card).code for card in map(rules.actions.parse_card, deck)]
        for swap, deck in zip(swaps, table.setup["decks"], strict=True)
    ]
    for move in table.moves:
        if isinstance(action := rules.parse(move.action), Place):
            card = swaps[move.seat].get(action.card, action.card)
            move.action = rules.notate(Place(card, action.in_attack, action.slot))
            move.save()
    setup = {"decks": decks, "salt": rng.randbytes(16).hex()}
    *_, state = states(rules, setup, [move.action for move in table.moves])
    assert state != table.state
    table.position_row.update(setup=setup, state=rules.dump(state))


def seen(answer):
    if answer["Content-Type"] == "application/zip":
        return unzipped(answer)
    headers = dict(answer.headers) | {"Expires": "now"}
    return answer.status_code, headers, _TOKEN.sub("", answer.getvalue().decode())


def assert_nothing_shows(chairs, viewer, look):
    for step in range(4):
        play_on(chairs, 7)
        if chairs[0].match.to_move is None:
            assert step, "The match ended before anything was compared"
            return
        # The first look takes down any notice.
        before = look() and look()
        deal_again(chairs[0], viewer, Random(step))
        assert look() == before


@pytest.fixture
def chairs(ana, beto, wait):
    return ana.versus(beto, "cardbattle")


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_pages_frames_and_downloads(chairs, viewer, stranger):
    match = f"/m/{chairs[0].code}/"
    person = stranger if viewer is None else chairs[viewer].person
    urls = ["/", "/history/", "/history/export/", "/accounts/data/", match]
    urls += [match + path for path in ("thumbnail.svg", "log/", "record/", "at/1/", "at/1/?as=0")]
    urls += [chair.url + path for chair in chairs for path in ("", "log/")]

    def look():
        frame = render_table(Table.read(chairs[0].code), viewer, "en")
        return frame, [seen(person.get(url)) for url in urls]

    assert_nothing_shows(chairs, viewer, look)


@pytest.mark.parametrize("viewer", [0, 1])
def test_errors(chairs, viewer):
    def look():
        table, chair = chairs[0].table, chairs[viewer]
        tries = [f"place {card.code} attack 1" for card in PACK[::6]]
        tries += ["attack 1 1", "attack 2 3", "barrier 1", "switch 2"]
        if table.match.to_move == viewer:
            tries = [text for text in tries if rules.parse(text) not in rules.legal(table.state)]
        return [seen(chair.tries("act", action=text, ply=table.match.ply)) for text in tries]

    assert_nothing_shows(chairs, viewer, look)


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_the_api(chairs, viewer):
    path, program = f"matches/{chairs[0].code}/", Program(None)
    if viewer is not None:
        # The seat's holder gets a token, so that the other tests' helpers still play for it.
        program = Program(tokens.issue(Bot.objects.create(player=chairs[viewer].person.player)))

    def look():
        assert program.read(path)["seat"] == viewer
        answers = [program.get(url) for url in (path, path + "record/", "me/", "matches/")]
        answers.append(program.post(path + "act/", action="barrier 9", ply=chairs[0].match.ply))
        return [seen(answer) for answer in answers]

    assert_nothing_shows(chairs, viewer, look)


def test_a_host_sees_no_hand_until_someone_joins(ana, beto, wait):
    chair = ana.create("cardbattle")
    program = Program(tokens.issue(Bot.objects.create(player=ana.player)))

    def look():
        frame = render_table(chair.table, chair.number, "en")
        return frame, seen(ana.get(chair.url)), program.read(f"matches/{chair.code}/")

    before = look()
    deal_again(chair, None, Random(0))
    assert look() == before
    beto.join(chair)
    assert all(f"hand-{card.code}" in chair.page for card in chair.table.state.sides[0].hand)


@pytest.mark.parametrize("model", ["gameportal/match", "cardbattle/cardmatch"])
def test_the_admin(chairs, staff, model):
    url, pk = f"/admin/{model}/", chairs[0].match.pk

    def look():
        exports = [
            staff.post(url, {"action": action, "_selected_action": pk})
            for action in ("export_records", "export_csv")
        ]
        return [seen(page) for page in (staff.get(url), staff.get(f"{url}{pk}/change/"), *exports)]

    assert_nothing_shows(chairs, None, look)


@pytest.mark.parametrize(
    "probe", ["setup__decks__0__0=KS", "state__icontains=a", "moves__action__contains=KS"]
)
def test_staff_cannot_probe_a_deck_with_a_filter(chairs, staff, probe):
    assert staff.get(f"/admin/cardbattle/cardmatch/?{probe}").status_code == 400


def test_the_comparison_would_notice_a_leak(chairs):
    with pytest.raises(AssertionError):
        assert_nothing_shows(chairs, 1, lambda: chairs[0].page)


def test_the_record_and_the_replay_open_up_at_the_end(chairs, stranger):
    def cards_in(query):
        return set(re.findall(r'data-card="(\w+)"', stranger.read(f"{match}at/0/{query}")))

    match, sides = f"/m/{chairs[0].code}/", chairs[0].table.state.sides
    assert refusal(stranger.get(f"{match}record/")) == (403, "not_over")
    chairs[0].does("resign")
    assert cards_in("?as=1") == {card.code for card in sides[1].hand}
    assert cards_in("") == {card.code for side in sides for card in side.hand + side.barriers}
