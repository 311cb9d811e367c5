"""Making a given move with a mouse, a finger or the keyboard."""

from playwright.sync_api import expect

from blokus import rules as blokus
from blokus.drawing.paths import outline
from blokus.rules.board import SIZE
from blokus.rules.pieces import shape_of
from cardbattle.rules import Attack, AttackBarrier, Place, Switch

_FINGER_CLEARANCE = 36


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def point_of(page, move):
    """The middle of the move's bounding box on the screen, and half of its height."""
    box, (xs, ys) = page.locator("#surface").bounding_box(), zip(*move.cells, strict=True)
    unit = box["width"] / SIZE
    x, y = (min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) + 1) / 2
    return box["x"] + x * unit, box["y"] + (SIZE - y) * unit, (y - min(ys)) * unit


def _turn_until(drawn, move, rotate, flip):
    wanted = outline(shape_of(move.cells))
    for step in (rotate, rotate, rotate, flip) * 2:
        if drawn() == wanted:
            return
        step()
    raise AssertionError("The piece never lay that way")


class Hand:
    def __init__(self, page):
        self.page = page

    def press(self, selector):
        raise NotImplementedError

    def held(self):
        return self.page.locator("#held").get_attribute("d")

    def play_cards(self, action):
        match action:
            case Place(card, in_attack, slot):
                position = "attack" if in_attack else "defence"
                steps = f"#hand-{card.code}", f"[data-action*='}} {position}']", f"#near-{slot + 1}"
            case Attack(slot, target):
                attack = f"[data-action^='attack {slot + 1}']"
                steps = f"#near-{slot + 1}", attack, f"#far-{target + 1}"
            case AttackBarrier(slot):
                steps = f"#near-{slot + 1}", f"[data-action='barrier {slot + 1}']"
            case Switch(slot):
                steps = f"#near-{slot + 1}", f"[data-action='switch {slot + 1}']"
            case _:
                steps = ("#end-turn",)
        for selector in steps:
            self.press(selector)


class Mouse(Hand):
    def press(self, selector):
        self.page.click(selector)

    def pick_up(self, move):
        """With the gestures of the original game."""
        page, mouse = self.page, self.page.mouse
        button = page.locator(f"#pick-{move.piece}")
        at = middle(button)

        def drawn():
            first = outline(blokus.PIECES[move.piece].orientations[0].mask)
            return button.evaluate("b => b.querySelector('path')?.getAttribute('d')") or first

        def shift_click():
            page.keyboard.down("Shift")
            mouse.click(*at)
            page.keyboard.up("Shift")

        _turn_until(drawn, move, shift_click, lambda: mouse.dblclick(*at))
        mouse.move(*at)
        mouse.down()
        mouse.move(*point_of(page, move)[:2], steps=2)

    def play_blokus(self, move):
        self.pick_up(move)
        self.page.mouse.up()


class Finger(Hand):
    def __init__(self, page):
        super().__init__(page)
        self._screen = page.context.new_cdp_session(page)

    def press(self, selector):
        self.page.tap(selector)

    def touch(self, kind, *point):
        points = [{"x": point[0], "y": point[1]}] if point else []
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def pick_up(self, move):
        # A new page shows its pieces before its scripts have run.
        self.page.wait_for_selector(f"#pick-{move.piece}")
        self.page.wait_for_load_state()
        self.press(f"#pick-{move.piece}")
        turns = (lambda way=way: self.press(f"[data-do={way}]") for way in ("right", "flip"))
        _turn_until(self.held, move, *turns)
        x, y, half_height = point_of(self.page, move)
        start = middle(self.page.locator(f"#pick-{move.piece}"))
        self.slide(start, (x + 20, y), (x, y + half_height + _FINGER_CLEARANCE))

    def slide(self, start, *points):
        self.touch("touchStart", *start)
        for point in points:
            self.touch("touchMove", *point)
        # A finger that leaves at speed is a fling, and Chromium drops the tap that follows one.
        self.page.wait_for_timeout(150)

    def play_blokus(self, move):
        self.pick_up(move)
        self.touch("touchEnd")
        self.press("[data-do=place]")


class Keyboard(Hand):
    def press(self, selector):
        target = self.page.locator(selector)
        is_behind = "e => document.activeElement.compareDocumentPosition(e) & 2"
        for _ in range(80):
            if target.evaluate("e => e === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Shift+Tab" if target.evaluate(is_behind) else "Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def play_blokus(self, move):
        press = self.page.keyboard.press
        self.press(f"#pick-{move.piece}")
        _turn_until(self.held, move, lambda: press("r"), lambda: press("f"))
        # It steers by what a screen reader would say.
        spoken = self.page.locator("#verdict .unseen")
        (x, y), (to_x, to_y) = blokus.parse(spoken.text_content().strip()).cells[0], move.cells[0]
        keys = ["Right"] * (to_x - x) + ["Left"] * (x - to_x)
        for key in keys + ["Up"] * (to_y - y) + ["Down"] * (y - to_y):
            press(f"Arrow{key}")
        expect(spoken).to_have_text(blokus.notate(move))
        press("Enter")
