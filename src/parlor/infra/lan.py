"""HTTPS on a home network, since a phone gives no page its microphone without it.

The certificate signs itself, and is limited to this machine's names: a phone that trusts it does not
let its holder vouch for other sites.
"""

import socket
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address, ip_network
from pathlib import Path

import ifaddr
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

CERTIFICATE = "lan-certificate.pem"
KEY = "lan-key.pem"
_LIFETIME = timedelta(days=820)  # Apple's systems refuse one that lasts over 825 days.
_RENEWED_WITHIN = timedelta(days=7)
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "utun", "tun", "tailscale", "vethernet")


def addresses() -> list[IPv4Address]:
    """This machine's addresses, the likeliest home network first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [
        (virtual, not ip.is_private, ip)
        for virtual, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    ]
    return [ip for *_, ip in sorted(usable)]


def certify(folder: Path, ips: list[IPv4Address]) -> str:
    """Make sure that ``folder`` has a certificate for the first of ``ips``; return its fingerprint.

    Each address keeps its own, so that phones at home still trust a laptop that has been away.
    """
    kept = folder / "certificates" / str(ips[0])
    certificate = None
    if (kept / CERTIFICATE).exists():
        certificate = x509.load_pem_x509_certificate((kept / CERTIFICATE).read_bytes())
    if certificate is None or certificate.not_valid_after_utc < datetime.now(UTC) + _RENEWED_WITHIN:
        certificate = _issue(kept, ips)
    for name in (KEY, CERTIFICATE):
        _write_private(folder / name, (kept / name).read_bytes())
    return certificate.fingerprint(hashes.SHA256()).hex(":").upper()


def _issue(folder: Path, ips: list[IPv4Address]) -> x509.Certificate:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Parlor at {ips[0]}")])
    local_name = socket.gethostname().split(".")[0].encode("idna").decode() + ".local"
    names = [x509.DNSName("localhost"), x509.DNSName(local_name)]
    numbers = [x509.IPAddress(ip) for ip in {IPv4Address("127.0.0.1"), *ips}]
    began = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(began)
        .not_valid_after(began + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName([*names, *numbers]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # Phones install only authorities, so it is one, but for no name other than its own.
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(
            x509.NameConstraints(
                [*names, *(x509.IPAddress(ip_network(n.value)) for n in numbers)], None
            ),
            critical=True,
        )
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / CERTIFICATE).unlink(missing_ok=True)
    _write_private(folder / KEY, key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    _write_private(folder / CERTIFICATE, certificate.public_bytes(pem))
    return certificate


def _write_private(path: Path, content: bytes) -> None:
    """Whole or not at all, and readable by the host's account alone."""
    draft = path.with_suffix(".part")
    draft.touch(0o600)
    draft.write_bytes(content)
    draft.replace(path)
