"""The errors that clients get, and those that stop a start with a line for the operator."""

from typing import Any

from msgspec import Struct


class ApiError(Exception):
    """A refusal. Make one by calling an `ErrorCode`."""

    def __init__(self, status: int, code: str, message: str, extras: dict[str, Any]) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.extras = extras
        self.headers: dict[str, str] = {}

    def body(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, **self.extras}


class ErrorCode(Struct, frozen=True):
    """A kind of refusal, which a route can both declare and raise: `raise UNKNOWN_USER()`."""

    status: int
    code: str
    message: str

    def __call__(self, message: str | None = None, **extras: Any) -> ApiError:
        return ApiError(self.status, self.code, message or self.message, extras)


class StartError(Exception):
    """The server or a command cannot start. The message is one line, for the operator."""


class Unavailable(Exception):
    """Storage cannot be reached just now. Clients get 503."""


class GameFault(Exception):
    """A game or a venue raised. It has been logged, and the table is unchanged."""


INVALID_FORM_BODY = ErrorCode(400, "INVALID_FORM_BODY", "The request is not valid.")
UNAUTHORIZED = ErrorCode(401, "UNAUTHORIZED", "Send a valid token in the Authorization header.")
ACCESS_DENIED = ErrorCode(403, "ACCESS_DENIED", "This credential cannot use this route.")
FEATURE_DISABLED = ErrorCode(403, "FEATURE_TEMPORARILY_DISABLED", "This feature is switched off.")
RATE_LIMITED = ErrorCode(429, "RATE_LIMITED", "Too many requests.")
INTERNAL_ERROR = ErrorCode(500, "INTERNAL_SERVER_ERROR", "The server failed, and logged why.")
UNAVAILABLE = ErrorCode(503, "SERVICE_UNAVAILABLE", "Storage is unavailable. Try again shortly.")

UNKNOWN_USER = ErrorCode(404, "UNKNOWN_USER", "There is no such account.")
RULE_VIOLATION = ErrorCode(400, "TABLE_GAME_RULE_VIOLATION", "The rules refuse this action.")
UNKNOWN_TABLE = ErrorCode(404, "UNKNOWN_TABLE_GAME", "There is no such table.")
TABLE_CONFLICT = ErrorCode(409, "TABLE_GAME_CONFLICT", "The table's state does not allow this.")
NOT_ELIGIBLE = ErrorCode(
    403, "TABLE_GAME_RANKED_NOT_ELIGIBLE", "This account cannot take a ranked seat."
)


def invalid(path: str, message: str) -> ApiError:
    """An `INVALID_FORM_BODY` refusal for the value at a dotted path."""
    summary = f"{path}: {message}" if path else message
    return INVALID_FORM_BODY(summary, errors=[{"path": path, "message": message}])
