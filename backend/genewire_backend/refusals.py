"""From an error to an answer."""

import errno
import logging

from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DBAPIError, IntegrityError, TimeoutError
from starlette.exceptions import HTTPException

from genewire.errors import BusyError, GenewireError, LimitError, NotFoundError, StateError
from genewire.store.database import UNAVAILABLE
from genewire.store.disk import explain_os_error

log = logging.getLogger(__name__)
_STATUS: dict[type, int] = {NotFoundError: 404, StateError: 409, LimitError: 413, BusyError: 429}
_FULL = OSError(errno.ENOSPC, "No space left on device")
EXPECTED = (
    HTTPException,
    GenewireError,
    RequestValidationError,
    OSError,
    IntegrityError,
    TimeoutError,
    *UNAVAILABLE,
)


def refusal(error: BaseException) -> JSONResponse:
    if isinstance(error, HTTPException):
        if isinstance(error.__cause__, OSError):  # while an upload was being received
            return refusal(error.__cause__)
        return _problem(error.status_code, error.detail, dict(error.headers or {}))
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return _problem(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}.")
    if isinstance(error, GenewireError):
        return _problem(_STATUS.get(type(error), 422), str(error))
    if isinstance(error, IntegrityError):
        return _problem(409, "Another request changed this meanwhile. Reload, and try again.")
    if isinstance(error, OSError):
        log.error("A file could not be read or written", exc_info=error)
        full = error.errno in {errno.ENOSPC, errno.EDQUOT}
        return _problem(507 if full else 500, explain_os_error(error))
    cause = str(error.orig if isinstance(error, DBAPIError) else error)
    log.warning("The database did not answer: %s", cause)
    if "disk is full" in cause or "No space left" in cause:
        return _problem(507, explain_os_error(_FULL))
    return _problem(
        503, "The server's database is not answering. Try again in a moment.", {"Retry-After": "2"}
    )


def _problem(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    # A message may quote the request, whose JSON can hold half a surrogate pair.
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status, headers)
