"""Turning any exception into the error that a client gets."""

import falcon

from oyunhane.kernel.contract.results import RuleViolation
from oyunhane.kernel.errors import (
    INTERNAL_ERROR,
    RULE_VIOLATION,
    UNAVAILABLE,
    ApiError,
    ErrorCode,
    GameFault,
)
from oyunhane.kernel.logs import log
from oyunhane.kernel.store.models import STORAGE_ERRORS


def refusal(error: BaseException) -> ApiError:
    """Logs whatever is the server's own fault."""
    if isinstance(error, ApiError):
        return error
    if isinstance(error, RuleViolation):
        return RULE_VIOLATION(reason=error.reason)
    if isinstance(error, falcon.HTTPError):
        phrase = falcon.code_to_http_status(error.status_code)[4:]
        refused = ErrorCode(error.status_code, phrase.upper().replace(" ", "_"), f"{phrase}.")()
        refused.headers = dict(error.headers or {})
        return refused
    if isinstance(error, STORAGE_ERRORS):
        log.warning("storage is unavailable cause=%r", str(error).partition("\n")[0])
        refused = UNAVAILABLE()
        refused.headers = {"Retry-After": "1"}
        return refused
    if not isinstance(error, GameFault):
        log.error("unexpected failure", exc_info=error)
    return INTERNAL_ERROR()
