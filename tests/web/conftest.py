import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import serving

# Without these Chromium calls its maker's hosts as it starts.
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
FLAGS += ["--disable-quic", "--disable-gpu", "--no-first-run", "--no-proxy-server"]
FLAGS += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="package")
def server():
    with serving("--game", "examples/rules.py:squares") as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, so it must not outlive the tests that use it."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        missing = pytest.fail if os.environ.get("MISERE_REQUIRE_TOOLS") else pytest.skip
        missing("the page's tests need chromium on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def open_page(browser, server):
    """Give a function that opens a page, with Playwright's options for a context.

    The test fails on any console error, and on any request to another host. Chromium itself logs
    each refused request, so a test that expects one adds its status to `page.refusals`.
    """
    contexts, faults = [], []

    def open_page(server=server, **options):
        context = browser.new_context(base_url=server.address, **options)
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.refusals = set()

        def on_console(message):
            expected = any(f"status of {status}" in message.text for status in page.refusals)
            if message.type == "error" and not expected:
                faults.append(message.text)

        def on_request(request):
            if not request.url.removeprefix("blob:").startswith(server.address):
                faults.append(f"a request to {request.url}")

        page.on("console", on_console)
        page.on("request", on_request)
        page.on("pageerror", lambda error: faults.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()
