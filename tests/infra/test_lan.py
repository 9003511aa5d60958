import ssl
from ipaddress import IPv4Address

import httpx
import pytest

from parlor.infra import lan
from tests.support.club import Club, terms


def test_the_certificate_is_kept_until_the_address_changes(tmp_path):
    home, away = [IPv4Address("192.0.2.1")], [IPv4Address("192.0.2.2")]
    first = lan.certify(tmp_path, home)
    assert lan.certify(tmp_path, home) == first
    assert lan.certify(tmp_path, away) != first
    assert (tmp_path / lan.KEY).stat().st_mode & 0o077 == 0


@pytest.mark.skipif(not lan.addresses(), reason="this machine is on no network")
def test_lan_serves_https_that_its_own_certificate_vouches_for(tmp_path):
    with Club(tmp_path, "--lan") as club:
        link = f"https://{lan.addresses()[0]}:{club.port}"
        guest = club.guest()
        trust = ssl.create_default_context(cadata=guest.get("/certificate.crt").text)
        assert "Parlor" in httpx.get(club.url, verify=trust).text
        assert guest.post("/api/invites", json=terms()).json()["url"].startswith(link)
        assert link in club.log.read_text()
        assert "█▀▀▀▀▀█" in club.log.read_text().translate(str.maketrans(" █▀▄", "█ ▄▀"))
