"""A push service on loopback, and the browser's half of RFC 8291 and RFC 8292, written out."""

import json
import secrets
import ssl
import subprocess
import tempfile
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decoded

from tests.support.processes import program


def _encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _point(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _public(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def decrypted(body, key, auth):
    def derived(secret, salt, info, length):
        return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

    salt, record_size, sender, record = body[:16], body[16:20], body[21:86], body[86:]
    assert (body[20], len(record) <= int.from_bytes(record_size), len(body) <= 4096) == (65, 1, 1)
    shared = key.exchange(ec.ECDH(), _public(sender))
    secret = derived(shared, auth, b"WebPush: info\0" + _point(key) + sender, 32)
    cipher = AESGCM(derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16))
    plain = cipher.decrypt(derived(secret, salt, b"Content-Encoding: nonce\0", 12), record, None)
    content, delimiter = plain.rstrip(b"\0")[:-1], plain.rstrip(b"\0")[-1]
    assert delimiter == 2
    return content


def signed_claims(authorization):
    """With the key that signed them, as `k`."""
    scheme, _, parameters = authorization.partition(" ")
    given = dict(part.strip().split("=") for part in parameters.split(","))
    header, claims, signature = given["t"].split(".")
    halves = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
    _public(decoded(given["k"])).verify(
        encode_dss_signature(*halves), f"{header}.{claims}".encode(), ec.ECDSA(hashes.SHA256())
    )
    assert (scheme, json.loads(decoded(header))["alg"]) == ("vapid", "ES256")
    return json.loads(decoded(claims)) | {"k": given["k"]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        message = json.loads(decrypted(body, *service.secrets[self.path]))
        service.received.append(SimpleNamespace(headers=self.headers, message=message, **message))
        status, headers = service.answers.pop(0) if service.answers else (201, {})
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class _Service(ThreadingHTTPServer):
    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), _Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host, self.certificate = f"127.0.0.1:{self.server_port}", str(certificate)
        # `answers` has a status and headers for each of the next pushes.
        self.secrets, self.received, self.answers = {}, [], []

    def subscribe(self):
        key, auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.secrets[path := f"/push/{secrets.token_hex(8)}?a=b"] = key, auth
        keys = {"p256dh": _encoded(_point(key)), "auth": _encoded(auth)}
        return {"endpoint": f"https://{self.host}{path}", **keys}


@contextmanager
def push_service():
    with tempfile.TemporaryDirectory() as directory:
        certificate = Path(directory, "certificate.pem")
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=push "
            "-addext subjectAltName=IP:127.0.0.1 -keyout - -out -"
        )
        made = subprocess.run(
            [program("openssl"), *request.split()], capture_output=True, check=True
        )
        certificate.write_bytes(made.stdout)
        with _Service(certificate) as service:
            Thread(target=service.serve_forever, args=[0.02], daemon=True).start()
            yield service
            service.shutdown()
