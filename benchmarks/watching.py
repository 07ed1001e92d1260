"""Timing what a person sees, by the browser's own clock."""

from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Page, expect

from tests.support.chromium import say, settle

_STOPWATCH = """pattern => {
    const wanted = new RegExp(pattern);
    let clicked;
    window.elapsed = undefined;
    document.addEventListener("click", () => clicked = performance.now(), {capture: true, once: true});
    new MutationObserver((_, observer) => {
        if (clicked && wanted.test(document.querySelector(".stMainBlockContainer")?.textContent)) {
            window.elapsed = performance.now() - clicked;
            observer.disconnect();
        }
    }).observe(document.body, {childList: true, subtree: true, characterData: true});
}"""


def send_and_time(page: Page, until: str, text: str, files: Sequence[Path] = ()) -> float:
    """Milliseconds from Send, in a new conversation, until the page shows text that matches `until`."""
    page.get_by_role("button", name="New conversation").click()
    expect(page.get_by_text("Or ask:")).to_be_visible()
    settle(page)
    page.evaluate(_STOPWATCH, until)
    say(page, text, files)
    return page.wait_for_function("window.elapsed", polling=200).json_value()
