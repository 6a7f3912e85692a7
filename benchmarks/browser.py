"""A headless Chromium that talks to nothing by itself. The tests use it too."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, expect, sync_playwright

_QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync")
_PATIENCE_MILLISECONDS = 60_000


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def open_tab() -> Iterator[Page]:
    expect.set_options(timeout=_PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        tab = browser.new_context(viewport={"width": 1280, "height": 900}).new_page()
        tab.set_default_timeout(_PATIENCE_MILLISECONDS)
        yield tab
        browser.close()
