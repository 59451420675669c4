from itertools import count

import pytest

SETTLED = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"  # charts fit themselves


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
