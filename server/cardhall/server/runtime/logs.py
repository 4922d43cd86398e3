"""The log: one line of JSON for each thing that happens, sent to the standard logger "cardhall"."""

import logging
import sys

import structlog
from cachetools import TTLCache
from structlog.typing import EventDict, Processor, WrappedLogger

REPEAT_SECONDS = 60
_OURS = logging.getLogger("cardhall")
_STAMP: list[Processor] = [
    structlog.contextvars.merge_contextvars,
    structlog.processors.add_log_level,
    structlog.processors.TimeStamper(fmt="iso", key="time"),
]
# Not by structlog's global settings, which belong to the program that embeds a node.
log = structlog.stdlib.BoundLogger(
    _OURS, [structlog.stdlib.filter_by_level, *_STAMP, structlog.processors.JSONRenderer()], {}
)


class ThrottledLog:
    """For a trouble that every call meets: each different warning is written once a minute."""

    def __init__(self) -> None:
        self._recent: TTLCache[tuple[str, ...], None] = TTLCache(100, REPEAT_SECONDS)

    def warning(self, event: str, **details: str) -> None:
        line = (event, *details.values())
        if line not in self._recent and len(self._recent) < self._recent.maxsize:
            self._recent[line] = None
            log.warning(event, **details)


def configure_logging(level: str) -> None:
    """Write our own lines, and the libraries' warnings, as JSON on standard error."""
    _OURS.setLevel(level.upper())
    _OURS.handlers, _OURS.propagate = [logging.StreamHandler(sys.stderr)], False
    libraries = logging.StreamHandler(sys.stderr)
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[*_STAMP, _without_exception_text],
            processor=structlog.processors.JSONRenderer(),
        )
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)


def _without_exception_text(logger: WrappedLogger, method: str, line: EventDict) -> EventDict:
    if raised := line.pop("exc_info", None):
        line["error"] = raised[0].__name__ if raised[0] else None
    line["event"] = str(line["event"]).partition("\n")[0]
    return line
