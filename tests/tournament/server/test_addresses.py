"""The addresses of the laptop, of the proxy and of Redis."""

import os
import subprocess
import sys

import ifaddr
import pytest
import yaml

from tests.processes import ROOT
from tournament.config.checks import check_environment
from tournament.web.pages.network import lan_addresses


def test_an_iphones_hotspot_comes_before_a_vpn_and_docker_comes_last(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", "10.8.0.2", "172.20.10.2"]
    adapter = ifaddr.Adapter("any", "any", [ifaddr.IP(each, 24, "any") for each in found])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert lan_addresses() == ["172.20.10.2", "10.8.0.2", "172.17.0.1"]


@pytest.mark.parametrize("value", ["required", "CERT_REQUIRED", "none", "optional", ""])
def test_redis_over_tls_must_check_the_certificate_in_a_way_that_redis_py_reads(settings, value):
    settings.REDIS_URL = f"rediss://127.0.0.1:1/0?ssl_cert_reqs={value}"
    assert ("daidee.E003" in [each.id for each in check_environment()]) == (value != "required")


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
@pytest.mark.parametrize("end", ["", "/"])
def test_compose_gives_caddy_the_site_without_a_trailing_slash(tmp_path, end):
    caddy = tmp_path / "caddy"
    caddy.write_text('#!/bin/sh\nprintf %s "$DAIDEE_URL"')
    caddy.chmod(0o700)
    proxy = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]["proxy"]
    command = [part.replace("$$", "$") for part in proxy["command"]]
    environment = {"PATH": f"{tmp_path}:{os.defpath}", "DAIDEE_URL": f"https://localhost{end}"}
    assert subprocess.check_output(command, env=environment) == b"https://localhost"
