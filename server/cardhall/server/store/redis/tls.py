"""TLS to Redis, as a URL's options set it."""

import ssl
from dataclasses import dataclass
from pathlib import Path

from cardhall.server.runtime.trust import system_trust


@dataclass(kw_only=True)
class TlsContext:
    """Making a context blocks, so all connections share one until one of its files is renewed."""

    verify: bool
    check_hostname: bool
    ca_certs: Path | None
    certfile: Path | None
    keyfile: Path | None

    def __post_init__(self) -> None:
        """Raises OSError if a file cannot be used, as `current` does."""
        self._made = self._file_times(), self._make()

    def current(self) -> ssl.SSLContext:
        if (times := self._file_times()) != self._made[0]:
            self._made = times, self._make()
        return self._made[1]

    def _file_times(self) -> list[int]:
        return [path.stat().st_ctime_ns for path in (self.ca_certs, self.certfile, self.keyfile) if path]

    def _make(self) -> ssl.SSLContext:
        context = system_trust()
        context.check_hostname = self.verify and self.check_hostname
        context.verify_mode = ssl.CERT_REQUIRED if self.verify else ssl.CERT_NONE
        if self.ca_certs:
            context.load_verify_locations(self.ca_certs)
        if self.certfile:
            context.load_cert_chain(self.certfile, self.keyfile)
        return context
