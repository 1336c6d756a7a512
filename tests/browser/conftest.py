"""Headless Chromium, driven by Playwright. Without Playwright the tests are skipped; without the browser they fail."""

import shutil

import pytest

from tests.scenarios.conftest import _own_folders  # noqa: F401

_PATIENCE_MILLISECONDS = 60_000


@pytest.fixture(scope="package")
def browser():
    """Of this package alone, since Playwright's event loop would be in the way of other tests."""
    api = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "there is no chromium on PATH; .ci/install-tools installs it"
    api.expect.set_options(timeout=_PATIENCE_MILLISECONDS)
    with api.sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A test fails if a script throws, or the page's policy has to refuse something."""
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(_PATIENCE_MILLISECONDS)
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        yield page
    assert errors == []
