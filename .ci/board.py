"""Starts the installed `pbem serve` in the present folder, and loads its board as a browser would.

It uses only the standard library, so that it runs where nothing but the judge is installed.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pbem
from pbem.engine.registry import game_ids
from pbem.reports.templating import template

CHECKOUT = Path(__file__).resolve().parents[1]


class Browser:
    def __init__(self, url: str) -> None:
        self._url = url
        self._opener = build_opener(HTTPCookieProcessor(), ProxyHandler({}))

    def load(self, path: str, body: object = None, address: str = "192.0.2.1") -> bytes:
        """Raise HTTPError unless it loads. `address` is the visitor's, as a proxy would name it."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", "X-Forwarded-For": address}
        with self._opener.open(Request(self._url + path, data, headers), timeout=120) as response:
            return response.read()

    def try_a_wrong_code(self, address: str) -> int:
        try:
            self.load("/sign-in", {"ticket": "none", "code": "0"}, address)
        except HTTPError as error:
            return error.code
        return 200


def files_in(folder: Path) -> list[str]:
    names = [file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()]
    assert names, f"{folder} is empty."
    return names


def check_files(browser: Browser) -> None:
    assert not Path(pbem.__file__).is_relative_to(CHECKOUT), "This is the checkout's pbem."
    static = CHECKOUT / "pbem/web/static"
    for name in files_in(static):
        assert browser.load(f"/static/{name}") == (static / name).read_bytes(), name
    for name in files_in(CHECKOUT / "templates/web"):
        template(f"web/{name}")


def check_game(browser: Browser, kind: str) -> None:
    start = {"key": f"start-{kind}", "lines": [f"NEW {kind} NAMED my-{kind} VS BOT bot=random"]}
    while (answer := json.loads(browser.load("/play", start))).get("isWaiting"):
        pass
    assert answer["result"] == "ran", answer
    for base in f"/games/my-{kind}", f"/watch/my-{kind}":
        for path in "", "/report", "/story":
            browser.load(base + path)
        version = json.loads(browser.load(f"{base}/state"))["version"]
        assert json.loads(browser.load(f"{base}/plan", {"version": version}))["picture"]
    assert f"/watch/my-{kind}".encode() in browser.load("/club/games")


def check_limits(browser: Browser) -> None:
    assert any(browser.try_a_wrong_code("192.0.2.2") == 429 for _ in range(100))
    assert browser.try_a_wrong_code("192.0.2.3") == 400, "Two visitors share one limit."


def main() -> None:
    command = [Path(sys.executable).with_name("pbem"), "serve", "--data", "board", "--port", "0"]
    variables = os.environ | {"FORWARDED_ALLOW_IPS": "127.0.0.0/8"}
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as judge:
        try:
            link = next(line.strip() for line in judge.stdout or () if "/local#" in line)
            url, _, secret = link.partition("/local#")
            browser = Browser(url)
            check_files(browser)
            browser.load("/local", {"secret": secret})
            for kind in game_ids():
                check_game(browser, kind)
            for path in "/", "/mail", "/club", "/club/results", "/club/ratings":
                browser.load(path)
            check_limits(browser)
        finally:
            judge.terminate()
    assert judge.returncode == 0, f"The judge exited with {judge.returncode}."
    print("The board loads.")


if __name__ == "__main__":
    main()
