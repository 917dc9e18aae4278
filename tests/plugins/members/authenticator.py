"""A passkey in software, for the tests that need no browser."""

import json
import os
from hashlib import sha256

import cbor2
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from webauthn.helpers import bytes_to_base64url as text

PRESENT, UNLOCKED, HAS_KEY = 0x01, 0x04, 0x40


class Authenticator:
    """Holds one passkey. Change an attribute to have it answer wrongly."""

    def __init__(self, origin):
        self.origin = origin
        self.id = os.urandom(16)
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.flags = PRESENT | UNLOCKED
        self.count = 0

    def creation(self, person, **confirmation):
        """The body that adds it to this account."""
        options = person.post("/users/@me/passkeys/options", confirmation).ok()["options"]
        point = self.key.public_key().public_numbers()
        key = cbor2.dumps({1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)})
        data = self._data(options["rp"]["id"], HAS_KEY) + bytes(16) + len(self.id).to_bytes(2)
        made = cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data + self.id + key})
        answer = self._answer(options, self._client("create", options), attestationObject=made)
        return {**answer, "name": "Phone", **confirmation}

    def assertion(self, caller):
        """The body that signs in with it."""
        options = caller.post("/auth/passkey/options").ok()["options"]
        self.count += 1
        data, client = self._data(options["rpId"]), self._client("get", options)
        signature = self.key.sign(data + sha256(client).digest(), ec.ECDSA(SHA256()))
        return self._answer(options, client, authenticatorData=data, signature=signature)

    def add_to(self, person, **confirmation):
        return person.post("/users/@me/passkeys", self.creation(person, **confirmation))

    def sign_in(self, server):
        return server.stranger.post("/auth/passkey", self.assertion(server.stranger))

    def _data(self, host, more=0):
        return sha256(host.encode()).digest() + bytes([self.flags | more]) + self.count.to_bytes(4)

    def _client(self, verb, options):
        said = {"type": f"webauthn.{verb}", "challenge": options["challenge"]}
        return json.dumps({**said, "origin": self.origin}).encode()

    def _answer(self, options, client, **parts):
        response = {name: text(data) for name, data in {"clientDataJSON": client, **parts}.items()}
        credential = {"id": text(self.id), "rawId": text(self.id), "type": "public-key"}
        return {
            "challenge": options["challenge"],
            "credential": credential | {"response": response},
        }
