import pytest

from tests.support.server import chromium, signed_in


@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser, server):
    """A signed-in page. Any script error, or request to another host, fails the test."""
    page, faults = signed_in(browser, server), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "request",
        lambda request: (
            request.url.startswith((server.url, "blob:", "data:")) or faults.append(request.url)
        ),
    )
    yield page
    page.context.close()
    assert not faults
