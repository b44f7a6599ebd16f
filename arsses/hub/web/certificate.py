"""The certificate. Browsers give the camera and the motion sensors only to pages served over HTTPS."""

import ipaddress
import ssl
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from arsses import folders
from arsses.errors import UserError

_LIFE = timedelta(days=800)  # Apple's devices refuse more than 825
_RENEWED_BEFORE = timedelta(days=7)
_MOST_NAMES = 32


def kept_certificate(hosts: Sequence[str]) -> Path:
    """A self-signed certificate and its key in one file. It is kept while it fits, so guests are warned only once."""
    path = folders.home() / "hub" / "certificate.pem"
    wanted, named = [_name(host) for host in hosts], _names_in(path)
    if not set(wanted) <= set(named):
        write_secret(path, _self_signed(list(dict.fromkeys(wanted + named))[:_MOST_NAMES]))
    return path


def check_certificate(certificate: Path, key: Path | None) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise UserError(
            f"The certificate {certificate} cannot be used ({error.strerror}): "
            "give a PEM certificate, and with --key its PEM key, without a password."
        ) from None


def write_secret(path: Path, content: bytes) -> None:
    """Write a file that only its owner can read."""
    with folders.replacing(path) as scratch:
        scratch.touch(0o600)
        scratch.write_bytes(content)


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _names_in(path: Path) -> list[x509.GeneralName]:
    """None, if it is missing, damaged, about to expire, or was made while the clock ran ahead."""
    try:
        check_certificate(path, None)
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (UserError, ValueError, x509.ExtensionNotFound):
        return []
    valid = certificate.not_valid_before_utc <= datetime.now(UTC) < certificate.not_valid_after_utc - _RENEWED_BEFORE
    return list(names) if valid else []


def _self_signed(names: list[x509.GeneralName]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "ARsses hub")])
    start = datetime.now(UTC) - timedelta(days=1)  # a phone's clock may be behind
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number(), start, start + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
