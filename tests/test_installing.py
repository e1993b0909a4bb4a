"""Installed away from the checkout, Everloom has all that it needs."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.servers import ProcessServer

CHECKOUT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, CHECKOUT], check=True)
    return next(folder.glob("everloom-*.whl"))


def git_url(folder):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_everloom_plays_with_no_request_to_another_host(source, tmp_path, device, monkeypatch):
    target = tmp_path / "installed"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", target, source(tmp_path)], check=True)
    monkeypatch.setenv("PYTHONPATH", str(target))
    where = subprocess.check_output([sys.executable, "-c", "import everloom; print(everloom.__file__)"], text=True)
    assert Path(where.strip()).is_relative_to(target)

    server = ProcessServer(tmp_path / "data", command=[sys.executable, str(target / "bin" / "everloom")])
    try:
        phone = device(server=server).tries_alone("x2").does("Stunt")
        expect(phone.story).to_contain_text("rolls Stunt")
        expect(phone.taps("Rules").dialog).to_contain_text("Continuity")
        phone.page.goto("about:blank")
    finally:
        server.kill()
