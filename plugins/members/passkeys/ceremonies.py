"""WebAuthn's two ceremonies. This alone needs the `members` extra. Bytes are in base64url."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import webauthn
from webauthn.helpers import base64url_to_bytes, bytes_to_base64url, options_to_json_dict
from webauthn.helpers.structs import (
    AuthenticatorSelectionCriteria,
    PublicKeyCredentialDescriptor,
    ResidentKeyRequirement,
    UserVerificationRequirement,
)

from oyunhane.kernel import User
from oyunhane.plugins.members.passkeys.challenges import LIFE_MS, Challenge
from oyunhane.plugins.members.passkeys.wire import REFUSED

MAX_ID_BYTES = 1023
MAX_KEY_BYTES = 2048

# A passkey is the only proof that is asked for, so its holder must unlock it too.
UNLOCKED = UserVerificationRequirement.REQUIRED


def creation_options(challenge: Challenge, user: User, held: Iterable[str]) -> dict[str, Any]:
    name = user.global_name or user.username
    options = webauthn.generate_registration_options(
        rp_id=challenge.host,
        rp_name=challenge.host,
        user_id=user.id.encode(),
        user_name=f"{name} #{user.discriminator}",
        user_display_name=name,
        challenge=challenge.value,
        timeout=LIFE_MS,
        authenticator_selection=AuthenticatorSelectionCriteria(
            resident_key=ResidentKeyRequirement.REQUIRED, user_verification=UNLOCKED
        ),
        exclude_credentials=[PublicKeyCredentialDescriptor(base64url_to_bytes(i)) for i in held],
    )
    return options_to_json_dict(options)


def check_creation(challenge: Challenge, credential: dict[str, Any]) -> tuple[str, str, int]:
    """The new passkey's ID, public key and count of signatures."""
    with _refusing():
        made = webauthn.verify_registration_response(credential=credential, **_expected(challenge))
    id_, key = made.credential_id, made.credential_public_key
    if len(id_) > MAX_ID_BYTES or len(key) > MAX_KEY_BYTES:
        raise REFUSED("The passkey's ID or key is too long.")
    return bytes_to_base64url(id_), bytes_to_base64url(key), made.sign_count


def request_options(challenge: Challenge) -> dict[str, Any]:
    options = webauthn.generate_authentication_options(
        rp_id=challenge.host, challenge=challenge.value, timeout=LIFE_MS, user_verification=UNLOCKED
    )
    return options_to_json_dict(options)


def check_signature(
    challenge: Challenge, credential: dict[str, Any], public_key: str, count: int
) -> int:
    """The passkey's new count of signatures."""
    with _refusing():
        return webauthn.verify_authentication_response(
            credential=credential,
            credential_public_key=base64url_to_bytes(public_key),
            credential_current_sign_count=count,
            **_expected(challenge),
        ).new_sign_count


def _expected(challenge: Challenge) -> dict[str, Any]:
    return {
        "expected_challenge": challenge.value,
        "expected_rp_id": challenge.host,
        "expected_origin": challenge.origin,
        "require_user_verification": True,
    }


@contextmanager
def _refusing() -> Iterator[None]:
    """On a malformed answer the library also lets out the errors of its parsers."""
    try:
        yield
    except Exception as error:
        raise REFUSED(f"The passkey's answer is not valid: {str(error)!a:.200}") from None
