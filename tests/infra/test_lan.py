import ssl
from ipaddress import IPv4Address

import httpx
import pytest

from parlor.infra import lan
from tests.support.club import Club, terms


def test_the_certificate_of_each_address_is_kept(tmp_path):
    home, away = [IPv4Address("192.0.2.1")], [IPv4Address("192.0.2.2")]
    first = lan.certify(tmp_path, home)
    assert lan.certify(tmp_path, home) == first
    assert lan.certify(tmp_path, away) != first
    assert lan.certify(tmp_path, home) == first
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(
        tmp_path / lan.CERTIFICATE, tmp_path / lan.KEY
    )
    assert (tmp_path / lan.KEY).stat().st_mode & 0o077 == 0


@pytest.mark.skipif(not lan.addresses(), reason="this machine is on no network")
def test_lan_serves_https_that_its_own_certificate_vouches_for(tmp_path):
    with Club(tmp_path, "--lan") as club:
        link = f"https://{lan.addresses()[0]}:{club.port}"
        guest = club.guest()
        trust = ssl.create_default_context(cadata=guest.get("/certificate.crt").text)
        assert "Parlor" in httpx.get(club.url, verify=trust).text
        assert guest.post("/api/invites", json=terms()).json()["url"].startswith(link)
        assert club.cli("admin", "invite").startswith(f"{link}/ticket#")
        found = club.cli("doctor", "--port", str(club.port))
        assert "ok    Port" in found
        assert "ok    HTTPS" in found
        assert link in club.log.read_text()
        assert "█▀▀▀▀▀█" in club.log.read_text().translate(str.maketrans(" █▀▄", "█ ▄▀"))


def test_the_host_is_told_when_the_club_has_moved(tmp_path):
    for address in ("https://home.example", "https://home.example", "https://away.example"):
        with Club(tmp_path, public_url=address) as club:
            pass
    assert club.log.read_text().count("The club was last at https://home.example.") == 1
