import shutil
import signal

import pytest

# A shell's background job ignores Ctrl-C, and so would every command that the tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

FLAGS = ["--disable-background-networking", "--disable-sync", "--disable-gpu", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def markup():
    return """</script><!--<script><img src=x class=injected>"'&amp;{{7*7}}"""
