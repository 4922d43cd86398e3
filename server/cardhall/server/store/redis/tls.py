"""TLS to Redis, as a URL's options set it."""

import ssl
from pathlib import Path

from cardhall.server.runtime.trust import system_trust


class Tls:
    """Making a context blocks, so all connections share one until one of its files is renewed."""

    def __init__(
        self,
        *,
        verify: bool,
        check_hostname: bool,
        ca_certs: Path | None,
        certfile: Path | None,
        keyfile: Path | None,
    ) -> None:
        """Raises OSError if a file cannot be used, as `context` does."""
        self._verify = verify
        self._check_hostname = verify and check_hostname
        self._ca_certs, self._certfile, self._keyfile = ca_certs, certfile, keyfile
        self._made = self._file_times(), self._make()

    def context(self) -> ssl.SSLContext:
        if (times := self._file_times()) != self._made[0]:
            self._made = times, self._make()
        return self._made[1]

    def _file_times(self) -> list[int]:
        return [path.stat().st_ctime_ns for path in (self._ca_certs, self._certfile, self._keyfile) if path]

    def _make(self) -> ssl.SSLContext:
        context = system_trust()
        context.check_hostname = self._check_hostname
        context.verify_mode = ssl.CERT_REQUIRED if self._verify else ssl.CERT_NONE
        if self._ca_certs:
            context.load_verify_locations(self._ca_certs)
        if self._certfile:
            context.load_cert_chain(self._certfile, self._keyfile)
        return context
