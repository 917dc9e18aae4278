"""A push service on loopback, which checks each VAPID signature and decrypts each message."""

import json
import os
import re
import ssl
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = None


def decode(text):
    return urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class PushService(ThreadingHTTPServer):
    """It gives the statuses in `answers`, and then 201, each after `delay` seconds."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        authority.cert_pem.write_to_path(folder / "push.pem")
        self.env = {"SSL_CERT_FILE": str(folder / "push.pem")}
        self.socket = context.wrap_socket(self.socket, True, do_handshake_on_connect=False)
        self.host = f"127.0.0.1:{self.server_port}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.answers, self.pushes, self.delay, self.closed = [], [], 0, threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def subscription(self, name="phone"):
        keys = {"p256dh": self.public, "auth": self.auth}
        keys = {part: urlsafe_b64encode(key).decode().rstrip("=") for part, key in keys.items()}
        return {"endpoint": f"https://{self.host}/{name}", "expirationTime": None, "keys": keys}

    def verify(self, authorization):
        text, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+), k=(.+)", authorization).groups()
        halves = map(int.from_bytes, (decode(signature)[:32], decode(signature)[32:]))
        point(decode(key)).verify(encode_dss_signature(*halves), text.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(decode(part)) for part in text.split("."))
        assert (header["alg"], claims["aud"]) == ("ES256", f"https://{self.host}")
        return {**claims, "vapid_key": key}

    def decrypt(self, body):
        """By section 3.4 of RFC 8291, and not with the library that encrypted it."""
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), point(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.public + sender).derive(
            shared
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        service, headers = self.server, self.headers
        message = service.decrypt(self.rfile.read(int(headers["Content-Length"])))
        claims = service.verify(headers["Authorization"])
        service.pushes.append({**message, **claims, "path": self.path, "ttl": int(headers["TTL"])})
        status = service.answers.pop(0) if service.answers else 201
        if service.closed.wait(None if status is HANG else service.delay):
            return
        self.send_response(status)
        self.send_header("Location", f"https://{service.host}/elsewhere")
        if status == 429:
            self.send_header("Retry-After", "20")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass
