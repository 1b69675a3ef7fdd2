"""Plays on the board by taps alone, knowing no rule: it taps whatever the page offers."""

from random import Random

_ADD = "#choosing .level .primary"
_LONGEST_ORDER = 14
_ENDS_THE_GAME = ("Concede", "Show both Rangers", "Surrender")


class Tapper:
    def __init__(self, phone, seed=0):
        self.phone = phone
        self.page = phone.page
        self.rng = Random(seed)
        self.played = []

    @property
    def is_over(self):
        return self.phone.text("#headline").startswith("Game over")

    @property
    def owes(self):
        return self.page.title().startswith("●")

    def add_an_order(self):
        """Tap until the plan has one more line. Take that out again if the check refuses it."""
        before = self.phone.plan
        for _ in range(_LONGEST_ORDER):
            offered = self.phone.offered("#spots") + self.phone.offered("#choosing .choices")
            if not offered:
                self.phone.unfold()
                offered = self.phone.offered("#choosing .choices") if self.in_an_order else []
            offered = [label for label in offered if not label.startswith(_ENDS_THE_GAME)]
            if self.page.locator(_ADD).count() and (not offered or self.rng.random() < 0.5):
                self.phone.tap(_ADD)
            elif offered:
                self.tap(self.rng.choice(offered))
            else:
                break
            if self.phone.plan != before:
                break
        while self.page.locator("#plan .faulty").count():
            self.phone.tap("#plan li:last-child .remove")
        while self.page.locator(".level").count():
            self.phone.tap(".level button")

    @property
    def in_an_order(self):
        return self.page.locator(".level").count() > 0

    def tap(self, label):
        """A finger lands on whatever is on top, which need not be what it aimed at."""
        target = self.page.locator(f'[data-choice="{label}"]').first
        target.scroll_into_view_if_needed()
        target.tap(force=True)
        self.phone.settle()

    def play_once(self, orders=3):
        """Plan a few orders, end the turn if that can be done, and press Play."""
        for _ in range(orders):
            self.add_an_order()
        for _ in range(60):
            if self.page.locator("#end-turn[aria-pressed=false]").is_visible():
                self.phone.tap("#end-turn")
            if self.phone.plan and not self.page.locator("#plan .faulty").count():
                break
            while self.page.locator("#plan .faulty").count():
                self.phone.tap("#plan li:last-child .remove")
            self.add_an_order()
        self.played += self.phone.plan
        self.phone.play()
        assert self.phone.plan == [], self.phone.text("#panel")

    def play_to_the_end(self, orders=3):
        for _ in range(400):
            if self.is_over:
                return
            assert self.owes, self.phone.text("#board")
            self.play_once(orders)
        raise AssertionError("The game did not end.")
