"""A player's browser, which is worked only by what a finger or a keyboard can do."""

import re

_OFFERED = """all => all.filter(each => each.checkVisibility()).map(each => each.dataset.choice)"""


class Phone:
    def __init__(self, browser, width=390, **options):
        viewport = {"width": width, "height": 780}
        self.context = browser.new_context(viewport=viewport, has_touch=True, **options)
        self.context.set_default_timeout(120_000)
        self.faults = []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", self.faults.append)
        page.on("console", lambda said: "Policy" in said.text and self.faults.append(said.text))
        return page

    def open(self, url):
        self.page.goto(url)
        self.page.wait_for_selector(
            "#board[aria-busy=false], .page:not(:has(h1:text('Signing in')))"
        )
        return self

    def settle(self):
        self.page.wait_for_selector("#board[aria-busy=false]")

    def tap(self, selector):
        self.page.locator(selector).first.tap()
        self.settle()

    def choose(self, *labels):
        """Tap each choice in turn: on the map if it is in sight, and otherwise in the list."""
        for label in labels:
            selector = f'[data-choice="{label}"]'
            if not self.page.locator(selector).count():
                self.unfold()
            self.tap(selector)

    def unfold(self):
        for summary in self.page.locator("#choosing details:not([open]) summary").element_handles():
            summary.tap()
        self.page.wait_for_selector("#choosing summary:only-child", state="detached")

    def offered(self, where="#board"):
        return self.page.locator(f"{where} [data-choice]").evaluate_all(_OFFERED)

    def play(self):
        self.tap("#play")
        if self.page.locator("#message button:text('Play them')").count():
            self.tap("#message button")

    def type(self, line):
        self.page.fill("#line", line)
        self.tap("#typing button")

    def text(self, selector):
        return " ".join(self.page.inner_text(selector).split())

    @property
    def plan(self):
        return self.page.locator("#plan li > b").all_inner_texts()

    def start(self, kind, **options):
        form = self.page.locator(f'form[data-kind="{kind}"]')
        for name, value in options.items():
            form.locator(f"[name={name}]").select_option(value)
        form.locator("button").tap()
        self.settle()

    def sign_in(self, person):
        """From a report's link."""
        self.page.tap("#sign-in")
        self.page.tap("#mail-code")
        self.page.fill("#code", person.next_code())
        self.page.tap("#code-form button")
        self.page.wait_for_url(re.compile("/games/"))
        self.settle()
        return self
