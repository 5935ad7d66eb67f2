"""Fixtures for the tests that drive Chromium. CHROMIUM names it if it is not `chromium` on the PATH.

PYTEST_DONT_REWRITE, since a test may import this before pytest loads it as a plugin.
"""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

LAPTOP = {"width": 1366, "height": 680}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 180_000  # milliseconds


@pytest.fixture(scope="module")
def browser():
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert program, "these tests need Chromium: install it, or name it in CHROMIUM"
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=LAPTOP) as context:
        page, faults = context.new_page(), []
        page.on(
            "console", lambda message: message.type in ("error", "warning") and faults.append(message.text)
        )
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.faults = faults
        yield page
    assert not faults, faults
