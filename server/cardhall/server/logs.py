"""The log: one line of JSON for each thing that happens, on standard error."""

import logging
import sys

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger


def configure_logging(level: str) -> None:
    """Send our own lines, and the libraries' warnings, through one JSON writer."""
    stamp: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", key="time"),
    ]
    structlog.configure(
        processors=[*stamp, structlog.processors.JSONRenderer()],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler(sys.stderr)
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[*stamp, _without_exception_text], processor=structlog.processors.JSONRenderer()
        )
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)


def _without_exception_text(logger: WrappedLogger, method: str, line: EventDict) -> EventDict:
    if raised := line.pop("exc_info", None):
        line["error"] = raised[0].__name__ if raised[0] else None
    line["event"] = str(line["event"]).partition("\n")[0]
    return line
