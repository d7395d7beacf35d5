"""One server for all the web app's tests, and one browser of each kind for a file of them.

CI sets TILEFOLIO_NEEDS_BROWSER, so that it can't skip those that need a browser.
"""

import json
import os
import shutil
import socket
import threading
from contextlib import contextmanager

import httpx
import pytest

from tilefolio.solver.puzzlefile.loading import bundled_text
from tilefolio.web.library import Library
from tilefolio.web.server import Server

PATIENCE = int(os.environ.get("TILEFOLIO_TEST_PATIENCE", 90_000))  # ms; a first search is compiled
WINDOW = {"width": 1280, "height": 800}


class Refused(Exception):
    """A call ended in an error line."""


class App:
    """A server in this process, and a client that calls it as the page does."""

    Refused = Refused

    def __init__(self, folder, puzzle=None):
        self.start(folder, puzzle)

    def start(self, folder, puzzle=None, port=0):
        self.server = Server(puzzle, port, folder)
        self.address, self.port = self.server.address, self.server.socket.getsockname()[1]
        self.http = httpx.Client(base_url=self.address, timeout=120, trust_env=False)
        self._thread = threading.Thread(target=self.server.serve_forever, daemon=True)
        self._thread.start()

    def stop(self):
        self.http.close()
        self.server.jobs.cancel_all()
        self.server.should_exit = True
        self._thread.join(60)

    @property
    def folder(self):
        return self.server.jobs.library.folder

    def lines(self, path, **request):
        response = self.http.post(path, **request)
        response.raise_for_status()
        return [json.loads(line) for line in response.content.splitlines()]

    def _result(self, path, **request):
        kind, value = self.lines(path, **request)[-1]
        if kind == "error":
            raise Refused(value["message"])
        assert kind == "result"
        return value

    def __call__(self, call, /, **request):
        return self._result(f"api/{call}", json=request)

    def upload(self, name, content, **how):
        return self._result("upload", params={"name": name, **how}, content=content)

    def source(self, name, member=""):
        return {"name": name, "text": bundled_text(name), "member": member}

    def make(self, source, product, **order):
        return self("make", source=source, order={"product": product, **order})

    def fetch(self, link):
        return self.http.get(link["url"]).raise_for_status().content


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    app = App(tmp_path_factory.mktemp("library"))
    yield app
    app.stop()


@pytest.fixture
def app(shared_app, tmp_path_factory):
    """The shared server, with an empty library."""
    shared_app.server.jobs.library = Library(tmp_path_factory.mktemp("library"))
    return shared_app


@pytest.fixture
def own_app(tmp_path):
    """A server that a test may stop and start again."""
    app = App(tmp_path / "library")
    yield app
    app.stop()


def _installed(*names):
    return next(filter(None, map(shutil.which, names)), None)


def _lacking(advice):
    (pytest.fail if os.environ.get("TILEFOLIO_NEEDS_BROWSER") else pytest.skip)(advice)


# Playwright keeps an event loop running in this thread, which other tests must not meet.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import Error, expect, sync_playwright

    with sync_playwright() as playwright:
        try:
            path = _installed("chromium", "chromium-browser", "google-chrome")
            launched = playwright.chromium.launch(executable_path=path)
        except Error:
            _lacking("needs Chromium: install it, or run `playwright install chromium`")
        expect.set_options(timeout=PATIENCE)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """Playwright drives only its own build of Firefox, so the installed one gets Marionette."""
    from marionette_driver.marionette import Marionette

    if not (path := _installed("firefox-esr", "firefox")):
        _lacking("needs Firefox: install it")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    log = str(folder / "log")
    # Without this, a release of Firefox ignores Marionette's wish that it fetch no settings.
    os.environ["MOZ_REMOTE_SETTINGS_DEVTOOLS"] = "1"
    driver = Marionette(bin=path, port=port, headless=True, workspace=str(folder), gecko_log=log)
    driver.start_session()
    driver.set_window_rect(width=1280, height=900)
    yield driver
    driver.cleanup()


@contextmanager
def _profile(browser):
    """A profile of Chromium, and the list of the errors in its pages."""
    errors = []
    with browser.new_context(viewport=WINDOW, has_touch=True) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda raised: errors.append(raised.error))
        yield context, errors


@pytest.fixture
def context(browser):
    """A profile for one test. An error in any of its pages fails the test."""
    with _profile(browser) as (context, errors):
        yield context
    assert errors == []


@pytest.fixture(scope="module")
def kept_tab(browser):
    with _profile(browser) as (context, errors):
        yield context.new_page(), errors


@pytest.fixture
def tab(request, shared_app):
    """A tab that shows no app and has nothing stored. An error in it fails the test.

    A new profile costs more than most tests, so they take turns at one tab. A test that opens
    more tabs, adds a listener or sets the clock asks for `context` too, and gets a tab of that.
    """
    if "context" in request.fixturenames:
        yield request.getfixturevalue("context").new_page()
        return
    tab, errors = request.getfixturevalue("kept_tab")
    yield tab
    tab.unroute_all(behavior="ignoreErrors")
    tab.goto(f"{shared_app.address}icon.svg")  # of the app's origin, but with no script
    tab.evaluate("localStorage.clear(), sessionStorage.clear()")
    tab.set_viewport_size(WINDOW)
    tab.emulate_media(reduced_motion="null")
    raised, errors[:] = list(errors), []
    assert raised == []


@pytest.fixture(params=["chromium", "firefox"])
def user(request):
    """Someone at an empty tab of each browser in turn."""
    from web.users import ChromiumUser, FirefoxUser

    if request.param == "chromium":
        yield ChromiumUser(request.getfixturevalue("tab"), PATIENCE)
    else:
        yield (user := FirefoxUser(request.getfixturevalue("firefox"), PATIENCE))
        user.visit("about:blank")


@pytest.fixture
def page(tab, app):
    tab.goto(app.address)
    return tab
