"""The practice table in Chromium, used as a person uses it."""

import contextlib
import shutil

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextlib.contextmanager
def chromium():
    assert CHROMIUM, "there is no chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


class TablePage:
    def __init__(self, page, address):
        self.page = page
        self.messages = page.locator(".channel-message")
        self.box = page.locator("#channel-composer-input")
        page.set_default_timeout(60_000)
        page.goto(address)
        self.wait()

    def wait(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    @contextlib.contextmanager
    def answered(self):
        before = self.page.evaluate("window.simcordPreview.publishedRevision")
        yield
        self.page.wait_for_function("before => window.simcordPreview.publishedRevision > before", arg=before)
        self.wait()

    def type(self, line):
        """A whole line, and Enter."""
        self.box.fill(line)
        with self.answered():
            self.box.press("Enter")

    def press(self, label):
        with self.answered():
            self.messages.get_by_role("button", name=label).last.click()

    def pick(self, entry):
        """From the last menu of the newest message."""
        self.messages.last.get_by_role("combobox").last.click()
        with self.answered():
            self.page.get_by_role("option", name=entry).first.click()

    def sit(self, name):
        with self.answered():
            self.page.get_by_label("Viewing as", exact=True).select_option(label=name)
