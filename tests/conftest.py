import shutil
import signal
from itertools import count

import pytest

# A shell's background job ignores Ctrl-C, and so would every command that the tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

FLAGS = ["--disable-background-networking", "--disable-sync", "--disable-gpu", "--disable-quic"]
SETTLED = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"  # charts fit themselves


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def markup():
    return """</script><!--<script><img src=x class=injected>"'&amp;{{7*7}}"""


@pytest.fixture
def visit(browser, tmp_path):
    """Opens HTML from a file. The test fails if the page reports an error or asks for anything but itself."""
    contexts, names, faults = [], count(), []

    def visit(html, locale="en-GB", width=1366):
        contexts.append(browser.new_context(offline=True, locale=locale, viewport={"width": width, "height": 768}))
        file = tmp_path / f"page-{next(names)}.html"
        file.write_text(html, encoding="utf-8")
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on(
            "request", lambda request: request.url.partition("#")[0] != file.as_uri() and faults.append(request.url)
        )
        page.goto(file.as_uri())
        page.evaluate(SETTLED)
        return page

    visit.faults = faults
    yield visit
    for context in contexts:
        context.close()
    assert not faults
