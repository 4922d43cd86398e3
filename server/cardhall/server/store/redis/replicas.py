"""A connection that holds its replies back until enough replicas have all that its commands wrote or saw."""

from typing import Any

from cardhall.server.runtime.store_errors import Unconfirmed
from cardhall.server.store.redis.connection import Connection, ErrorReply, pack
from cardhall.server.store.redis.keys import NAMESPACE, TAGS
from cardhall.server.store.redis.url import Address, ConnectionSettings

WAIT_MS = 1_000  # less than the silence after which a connection fails

# WAIT covers only what came before its own connection's last write, and a batch may have only read. So this
# writes, in the first partition that the server holds, and leaves nothing behind.
_WRITE = f"""#!lua flags=allow-oom,allow-cross-slot-keys
for tag in string.gmatch('{" ".join(TAGS)}', '%S+') do
  local key = '{NAMESPACE}{{' .. tag .. '}}:wait'
  if redis.pcall('SET', key, '').ok then return redis.call('DEL', key) end
end
return redis.error_reply('ERR it holds no partition')"""


class ReplicatedConnection(Connection):
    """Sends its commands in batches, each followed by one WAIT. Those that come meanwhile form the next."""

    def __init__(self, address: Address, settings: ConnectionSettings, replicas: int) -> None:
        super().__init__(address, settings)
        self._replicas = replicas
        self._ending = (pack(("EVAL", _WRITE, 0)), pack(("WAIT", replicas, WAIT_MS)))
        self._replies_due = 0
        self._replies: list[Any] = []

    def _flush(self) -> None:
        if self._logged_in and self._unsent and not self._replies_due:
            self._unsent += self._ending
            self._replies_due = len(self._unsent)
            super()._flush()

    def _refused(self, error: Exception) -> None:
        self._receive(error)

    def _receive(self, reply: Any) -> None:
        self._replies.append(reply)
        if len(self._replies) < self._replies_due:
            return
        *replies, written, holders = self._replies
        self._replies, self._replies_due = [], 0
        doubt = self._doubt(written, holders)
        for each in replies:
            if isinstance(each, ErrorReply):
                super()._refused(each)
            elif doubt:
                super()._refused(Unconfirmed(f"Redis at {self.address} {doubt}."))
            else:
                super()._receive(each)
        self._flush()

    def _doubt(self, written: int | ErrorReply, holders: int | ErrorReply) -> str:
        if isinstance(written, ErrorReply) or isinstance(holders, ErrorReply):
            return f"cannot wait for its replicas: {written if isinstance(written, ErrorReply) else holders}"
        if holders < self._replicas:
            return f"has {holders} replicas that confirm writes in time, and {self._replicas} must"
        return ""
