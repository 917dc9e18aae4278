"""Hashing and checking passwords. Both wait for a thread, so other requests run meanwhile."""

from contextlib import suppress
from unicodedata import normalize

import argon2

from oyunhane.kernel.clock import Clock


class Passwords:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # OWASP's argon2id figures: 19 MiB, two passes, one lane.
        self._hasher = argon2.PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)

    def hash(self, password: str) -> str:
        """Keyboards differ in how they encode a letter such as ş, so this hashes the NFC form."""
        return self._clock.in_thread(lambda: self._hasher.hash(normalize("NFC", password)))

    def matches(self, hashed: str | None, password: str) -> bool:
        """With no hash, this takes as long as a wrong password."""
        # Version 0.1 hashed a password in whichever form it was typed.
        forms = dict.fromkeys([normalize("NFC", password), password, normalize("NFD", password)])
        return self._clock.in_thread(lambda: any(self._verify(hashed, form) for form in forms))

    def _verify(self, hashed: str | None, password: str) -> bool:
        if hashed is None:
            self._hasher.hash(password)
            return False
        with suppress(argon2.exceptions.VerifyMismatchError):
            return self._hasher.verify(hashed, password)
        return False
