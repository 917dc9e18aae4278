"""The bodies of the passkey routes. Options and credentials are in WebAuthn's own JSON forms."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from oyunhane.kernel import ErrorCode, PasswordAttempt, matching

REFUSED = ErrorCode(400, "PASSKEY_REFUSED", "The passkey's answer is not valid.")

Base64Url = Annotated[str, matching("[A-Za-z0-9_-]{1,1364}", "base64url with no padding")]
Name = Annotated[str, matching(r"[^\x00-\x1f\x7f-\x9f]{1,64}", "1 to 64 characters on one line")]


class PasskeyOptions(Struct):
    """`options` is the `publicKey` for `navigator.credentials`."""

    options: dict[str, Any]


class PasskeyRequest(Struct):
    current_password: PasswordAttempt = ""


class PasskeyCredential(Struct, rename="camel"):
    id: Base64Url
    raw_id: Base64Url
    type: Literal["public-key"]
    response: dict[str, Any]


class PasskeyAnswer(Struct):
    """`challenge` is that of the options."""

    challenge: Base64Url
    credential: PasskeyCredential


class NewPasskey(PasskeyAnswer):
    name: Name
    current_password: PasswordAttempt = ""
