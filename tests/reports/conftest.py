import shutil
from itertools import count

import pytest

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-gpu",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens HTML from a file. The test fails if the page reports an error or asks for anything but itself."""
    context, names, faults = browser.new_context(offline=True), count(), []
    context.set_default_timeout(15_000)

    def visit(html):
        file = tmp_path / f"page-{next(names)}.html"
        file.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url != file.as_uri() and faults.append(request.url))
        page.goto(file.as_uri())
        return page

    visit.faults = faults
    yield visit
    context.close()
    assert not faults


@pytest.fixture
def markup():
    return """</script><!--<script><img src=x class=injected>"'&amp;{{7*7}}"""
