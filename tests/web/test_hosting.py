"""The manual's ways to host the board, each with a real `pbem serve`."""

import os
import re
import ssl
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest

from tests.servers.caddy import caddy
from tests.servers.certificate import Certificate
from tests.servers.programs import HOST, free_port, is_listening, wait_for
from tests.web.judge import served
from tests.web.visitor import WEB_URL, link_in

pytestmark = pytest.mark.slow

_PROCFILE = Path(__file__).parents[2] / "Procfile"


def test_behind_caddy(tmp_path, open_phone):
    certificate = Certificate(tmp_path)
    port, board_port = free_port(), free_port()
    url = f"https://{HOST}:{port}"

    def client(address):
        trust = ssl.create_default_context(cafile=certificate.file)
        transport = httpx2.HTTPTransport(verify=trust, local_address=address)
        return httpx2.Client(base_url=url, transport=transport, timeout=120, trust_env=False)

    with (
        caddy(tmp_path, certificate, port, board_port) as log,
        client("127.0.0.2") as one,
        client("127.0.0.3") as other,
    ):
        with served(tmp_path, url=url, port=board_port) as judge:
            un = judge.person("un")
            report = un.confirm("NEW olympica NAMED red-dust AS web VS BOT scenario=intro")
            link = link_in(report)
            phone = open_phone(f"{url}{link}#{report.token}", ignore_https_errors=True).sign_in(un)
            [cookie] = phone.context.cookies()
            assert cookie["secure"] and cookie["httpOnly"]
            phone.page.close()

            one.cookies.set(cookie["name"], cookie["value"])
            letters = one.get("/games/red-dust/state").json()["letters"]
            quiet = one.get("/news", params={"letters": letters})
            assert quiet.status_code == 200 and quiet.elapsed.total_seconds() > 20

            wrong = {"ticket": "none", "code": "0"}
            wait_for(lambda: one.post("/sign-in", json=wrong).status_code == 429)
            assert other.post("/sign-in", json=wrong).status_code == 400
        assert one.get(link).status_code == 502
        wait_for(lambda: '"status":502' in log.read_text())
    logs = log.read_text() + (tmp_path / "log").read_text()
    assert link not in logs and cookie["value"] not in logs


@contextmanager
def procfile_process(name, **variables):
    line = re.search(rf"(?m)^{name}: (.*)", _PROCFILE.read_text())[1]
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with subprocess.Popen(
        f"exec {line}", shell=True, env=os.environ | variables, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert "is running" in process.stdout.readline()
            yield
        finally:
            process.terminate()
            process.communicate()
    assert process.returncode == 0


def test_the_procfiles_web_process_serves_on_the_platforms_port(tmp_path):
    port = free_port()
    variables = {"PBEM_DATA": str(tmp_path), "PBEM_WEB_URL": WEB_URL, "PORT": str(port)}
    with procfile_process("web", **variables):
        # It is not 127.0.0.1, which alone would answer by default.
        page = httpx2.get(f"http://127.0.0.2:{port}/club", timeout=60, trust_env=False)
        assert "There is no public tournament yet." in page.text


def test_without_a_web_url_both_processes_run_and_open_no_port(tmp_path):
    port = free_port()
    variables = {"PBEM_DATA": str(tmp_path), "PBEM_SMTP_HOST": HOST, "PORT": str(port)}
    variables["PBEM_SMTP_PORT"] = str(free_port())
    with procfile_process("worker", **variables), procfile_process("web", **variables):
        assert not is_listening(port)
