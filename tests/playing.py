"""A person at the Play view, who finds everything by its role and its name."""

import re
from urllib.parse import parse_qs, urlencode

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


class Player:
    def __init__(self, page, **params):
        self.page = page
        self.status = page.get_by_role("status")
        self.notice = page.locator(".play-notice")
        self.moves = page.get_by_role("list", name="Moves so far").get_by_role("listitem")
        page.goto(f"#/play?{urlencode(params, doseq=True)}")
        expect(page.get_by_role("heading", level=1)).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def piece(self, name):
        """Find a piece by the start of its name."""
        return self.page.get_by_role("button", name=re.compile(rf"^{re.escape(name)}\b"))

    def address(self, name):
        return parse_qs(self.page.evaluate("location.hash").partition("?")[2]).get(name, [])

    def has_moved(self, count):
        expect(self.moves).to_have_count(count)
        return self.address("move")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, move):
        self.page.get_by_label("Your move").fill(move)
        self.press("Enter")

    def swipe(self, first, last):
        """Drag with a finger, which Playwright has no word for."""
        session = self.page.context.new_cdp_session(self.page)
        for kind, names in (("Start", [first]), ("Move", [last]), ("End", [])):
            if kind == "End":  # A finger lifted at speed is a fling, which the next tap only stops.
                self.page.wait_for_timeout(200)
            boxes = [self.piece(name).bounding_box() for name in names]
            points = [
                {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
                for box in boxes
            ]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
            )
