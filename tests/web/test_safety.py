import json
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from tilefolio.web import app as routes
from tilefolio.web import jobs, shelf
from tilefolio.web.calls import CALLS, Call

TINY = {"name": "tiny", "text": "board: 2x2\npieces: {set: dominoes, copies: 2}\n"}
ENDLESS = {"name": "long", "text": "board: 12x15\npieces: {set: pentominoes, copies: 3}\n"}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_it_listens_on_loopback_only(app):
    assert app.server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://other.test"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused(headers, app):
    assert app.http.get("", headers=headers).status_code == 403
    assert app.http.post("api/grids", headers=headers).status_code == 403


@pytest.mark.parametrize("path", ["", "index.html", "api/grids", "wrong/", "wrong/api/grids", "é/"])
def test_nothing_answers_without_the_token(path, app):
    parts = urlsplit(app.address)
    for method in ("GET", "POST"):
        response = app.http.request(method, f"http://{parts.netloc}/{path}")
        assert response.status_code == 403
        assert parts.path.strip("/") not in response.text


def test_the_page_loads_nothing_from_elsewhere(app):
    headers = app.http.get("").raise_for_status().headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert headers["referrer-policy"] == "same-origin"


def test_no_address_leads_to_another_file(app):
    url = app.make(TINY, "sheet")["downloads"][0]["url"]
    folder = url.rsplit("/", 2)[0]
    for path in ("%2e%2e/app.py", "..%2fapp.py", f"{folder}/%2e%2e/%2e%2e", f"{folder}/out/%2e%2e"):
        assert app.http.get(path).status_code == 404
    with pytest.raises(app.Refused):
        app("bundled", name="../layouts/standard")


@pytest.mark.parametrize(
    ("product", "option", "file"),
    [
        ("booklet", "font", "a.ttf"),
        ("booklet", "layout", "a.yaml"),
        ("booklet", "theme", "a.yaml"),
        ("booklet", "language", "a.po"),
        ("booklet", "phrases", "a.yaml"),
        ("cut", "machine", "a.yaml"),
        ("cut", "material", "a.yaml"),
    ],
)
def test_no_option_names_a_path(product, option, file, app, tmp_path):
    (tmp_path / file).write_text("secret: 1")
    for path in (str(tmp_path / file), f"../{file}"):
        with pytest.raises(app.Refused, match="is a path"):
            app.make(TINY, product, options={option: path})


@pytest.mark.parametrize("option", ["output", "preview", "scheduler", "jobs", "puzzle"])
def test_the_server_chooses_where_a_job_runs_and_writes(option, app):
    with pytest.raises(app.Refused, match="no option"):
        app.make(TINY, "cut", options={option: "x"})


@pytest.mark.parametrize(
    "lines",
    [
        "sections: [{text: FILE}]",
        "sections: [{solutions: FILE}]",
        "sections: [{text: 'A picture\n\n  ![](FILE)'}]",
        "sections: [{solutions: soma}]\nfont: FILE",
        "sections: [{solutions: soma}]\nlayout: FILE",
        "sections: [{solutions: soma}]\nphrases: FILE",
        "sections: [{challenges: soma}]\nexclude: [FILE]",
    ],
)
def test_no_book_file_names_a_path(lines, app, tmp_path):
    (secret := tmp_path / "secret.yaml").write_text(TINY["text"])
    app.upload("b.yaml", f"title: A\n{lines}".replace("FILE", str(secret)).encode())
    with pytest.raises(app.Refused, match="is a path") as refusal:
        app.make(None, "book", book="b.yaml")
    assert str(app.server.jobs.shelf.root) not in str(refusal.value)


def test_a_users_name_is_only_a_name(app):
    made = app.make(TINY | {"name": '../../<b>"x"\r\nSet-Cookie: é'}, "sheet")
    [download] = made["downloads"]
    assert download["name"] == "_b__x___Set-Cookie_ é-sheet.pdf"
    headers = app.http.get(download["url"]).headers
    assert headers["content-disposition"].startswith("attachment;") and "set-cookie" not in headers
    app.upload("../../up.md", b"words")
    assert [file.name for file in app.folder.iterdir()] == ["up.md"]


def test_sizes_are_limited(app, monkeypatch):
    monkeypatch.setattr(routes, "MOST_UPLOAD_BYTES", 1000)
    assert app.http.post("upload?name=a.md", content=b"x" * 1001).status_code == 413
    too_long = b" " * (routes.MOST_REQUEST_BYTES + 1)
    assert app.http.post("api/read", content=too_long).status_code == 413
    assert "too many" in app("read", name="a", text="#" * 300_000)["problem"]["message"]
    with pytest.raises(app.Refused, match="too many"):
        app("sized", grid="square", size="999x999")
    with pytest.raises(app.Refused, match="too large"):
        app("paper", grid="square", shape=["0,0", "4000,4000"], piece=False, aspect=1)


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b'{"name": 1, "text": ""}'])
def test_a_malformed_request_gets_a_message(body, app):
    [(kind, value)] = app.lines("api/read", content=body)
    assert kind == "error" and "can't be read" in value["message"]


def test_only_the_last_results_are_kept(app):
    made = [app.make(TINY, "sheet") for _ in range(shelf.MOST_RESULTS + 1)]
    statuses = [app.http.get(each["downloads"][0]["url"]).status_code for each in made]
    assert statuses == [404, *[200] * shelf.MOST_RESULTS]
    key = made[0]["downloads"][0]["url"].split("/")[1]
    assert not (app.server.jobs.shelf.root / key).exists()


def test_jobs_are_bounded(app, monkeypatch):
    wait_until(lambda: not app.server.jobs.active)
    release = threading.Event()
    monkeypatch.setattr(jobs, "MOST_JOBS", 1)
    monkeypatch.setitem(CALLS, "wait", Call(lambda job: release.wait(60), False))
    with app.http.stream("POST", "api/wait"):
        assert app.http.post("api/grids").status_code == 503
        release.set()


def test_closing_a_request_cancels_its_job(app):
    with app.http.stream("POST", "api/answer", json={"source": ENDLESS}) as response:
        lines = response.iter_lines()
        assert any(json.loads(line)[0] == "early" for line in lines)
        assert app.server.jobs.active
    wait_until(lambda: not app.server.jobs.active)


def test_a_failed_job_gets_a_message(app, monkeypatch):
    monkeypatch.setitem(CALLS, "fail", Call(lambda job: 1 / 0, True))
    with pytest.raises(app.Refused, match="a bug"):
        app("fail")


def test_a_busy_port_and_a_wrong_puzzle_get_a_message(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (ran.returncode, ran.stdout) == (2, "") and "is in use" in ran.stderr
    assert "Did you mean 'soma'?" in run("serve", "--no-browser", "somma").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends a Unix signal")
def test_the_command_prints_its_address_and_cleans_up(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    words = [
        Path(sys.executable).with_name("tilefolio"),
        "serve",
        "soma",
        "--port=0",
        "--no-browser",
    ]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = server.stdout.readline().strip()
            first = httpx.post(f"{address}api/session", trust_env=False, timeout=60).json()
            assert first[1]["first"] == "soma.yaml"
            server.terminate()
            assert server.wait(60) == 128 + signal.SIGTERM
        finally:
            server.kill()
        assert server.stderr.read() == "\n"  # as after Ctrl-C, which the terminal echoes
    assert list(tmp_path.glob("tilefolio-*")) == []
