"""The server's log: one JSON object a line, on standard error, with no secret in it."""

import json
import logging
import re
from datetime import UTC, datetime

from genewire.settings import Settings

_USUAL = {*vars(logging.makeLogRecord({})), "message", "color_message", "data"}
# A password in an address, a token in a link or header, and the id of a share link.
_SECRET = re.compile(r"(?<=://)[^/@\s]*:[^/\s]*(?=@)|(token=|Bearer |/s/|/shared?s?/)[\w%~.-]{16,}")


class JsonFormatter(logging.Formatter):
    """What a call gives as `extra` becomes fields of the line."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._tokens = [token for token in (settings.token, settings.metrics_token) if token]

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": self._censored(record.getMessage()),
            **{key: value for key, value in vars(record).items() if key not in _USUAL},
        }
        if record.exc_info:
            line["exception"] = self._censored(self.formatException(record.exc_info))
        return json.dumps(line, default=str)

    def _censored(self, text: str) -> str:
        for token in self._tokens:
            text = text.replace(token, "***")
        return _SECRET.sub(lambda found: f"{found[1] or ''}***", text)


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(settings))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    for package in ("genewire", "genewire_backend", "genewire_worker"):
        logging.getLogger(package).setLevel(settings.log_level.upper())
