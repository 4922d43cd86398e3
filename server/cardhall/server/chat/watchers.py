"""WatchChat. All of one table's listeners on a node share one reading of the store."""

import asyncio
from collections.abc import AsyncGenerator
from functools import partial

from cardhall.server.chat.lines import SAID, ChatLines, Line, chat_key
from cardhall.server.chat.phrases import PHRASES
from cardhall.server.identity.players import Players
from cardhall.server.runtime.streams import StreamSignal
from cardhall.server.runtime.tasks import Tasks, gather
from cardhall.server.runtime.times import time_message
from cardhall.server.store import Entry, StoreClient
from cardhall.server.tables.codes import not_invited
from cardhall.server.tables.keys import no_such_table
from cardhall.server.tables.messages import is_seated
from cardhall.server.tables.summaries import Summaries
from cardhall.v1 import table_pb2
from cardhall.v1.chat_service_pb2 import ChatLine, WatchChatResponse
from cardhall.wire.phrases import encode_phrase

BACKLOG = 100  # lines with which a stream opens


class _Chat:
    """One table's chat, as this node last read it. The summary is never older than the entries."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.lines: dict[str, Line] = {}  # oldest first, less the deleted
        self.summary: table_pb2.Table | None = None
        self.signals: set[StreamSignal] = set()
        self.listener: asyncio.Task[None] | None = None

    def cursor(self, position: int, screened: bool) -> str:
        """It says whether spectators' lines were held back, since they are owed once the match is over."""
        return f"{position}-{self.entries[position - 1].id if position else ''}-{int(screened)}"

    def position_of(self, cursor: str, screened: bool) -> int | None:
        number = cursor.partition("-")[0]
        if number.isascii() and number.isdigit() and int(number) <= len(self.entries):
            return int(number) if self.cursor(int(number), screened) == cursor else None
        return None


class ChatWatchers:
    """Follows each chat that has listeners here, and gives each of them the lines that they may read."""

    def __init__(self, lines: ChatLines, summaries: Summaries, players: Players, store: StoreClient) -> None:
        self._lines = lines
        self._summaries = summaries
        self._players = players
        self._store = store
        self._chats: dict[str, _Chat] = {}
        self._tasks = Tasks()

    def listeners(self, table_id: str) -> int:
        return len(self._chats[table_id].signals) if table_id in self._chats else 0

    async def message(self, line: Line) -> ChatLine:
        return ChatLine(
            id=line.id,
            player=await self._players.message(line.player),
            seat=line.seat,
            text=line.text,
            phrase_key=line.phrase_key,
            time=time_message(line.at),
        )

    async def watch(
        self, table_id: str, player: str, by_seat: bool, cursor: str, signal: StreamSignal
    ) -> AsyncGenerator[WatchChatResponse]:
        chat = self._chats.setdefault(table_id, _Chat())
        chat.signals.add(signal)
        follow = partial(self._store.follow, chat_key(table_id), partial(self._catch_up, table_id, chat))
        chat.listener = chat.listener or self._tasks.keep_running(follow)
        try:
            must_speak = True
            while True:
                if chat.summary is None:
                    await signal.wait()
                    continue
                if by_seat and chat.summary.HasField("start_time") and not is_seated(chat.summary, player):
                    raise not_invited("watch", "")
                news = await self._news(chat, chat.summary, player, cursor)
                cursor = news.cursor
                if must_speak or news.reset or news.lines or news.deleted:
                    yield news
                must_speak = not await signal.wait()
        finally:
            chat.signals.remove(signal)
            if not chat.signals:
                chat.listener.cancel()
                chat.listener = None
                del self._chats[table_id]

    async def _news(
        self, chat: _Chat, summary: table_pb2.Table, player: str, cursor: str
    ) -> WatchChatResponse:
        screened = is_seated(summary, player) and not summary.HasField("result")
        news = WatchChatResponse(cursor=chat.cursor(len(chat.entries), screened))
        position = chat.position_of(cursor, screened)
        if position is None:
            news.reset, lines = True, list(chat.lines.values())
            for sentence in PHRASES.values() if summary.chat != table_pb2.CHAT_MODE_OFF else ():
                news.phrases.add(text=sentence.text).MergeFrom(encode_phrase(sentence()))
        else:
            changes = [entry.data.decode() for entry in chat.entries[position:]]
            said = dict.fromkeys(change[1:] for change in changes if change[0] == SAID)
            lines = [chat.lines[line_id] for line_id in said if line_id in chat.lines]
            news.deleted.extend({change[1:] for change in changes} - chat.lines.keys() - said.keys())
        profile = await self._players.profile(player)
        muted = {*profile.muted, *profile.blocked} if profile else set()
        heard = [line for line in lines if line.player not in muted and not (screened and line.seat is None)]
        news.lines.extend([await self.message(line) for line in (heard[-BACKLOG:] if news.reset else heard)])
        return news

    async def _catch_up(self, table_id: str, chat: _Chat) -> None:
        """The archive's lines stand before the store's log, as if they began it."""
        kept, log = len(chat.entries), chat_key(table_id)
        tail = await self._store.read_to_end(log, max(0, kept - 1))
        if kept and tail[:1] != chat.entries[-1:]:  # a failover has lost its end, or it is in the archive
            kept, tail = 0, await self._store.read_to_end(log, 0)
        tail = tail[1:] if kept else tail
        changes = {entry.data[1:].decode(): entry.data[:1].decode() for entry in tail}
        lines = await gather([self._lines.get(table_id, line_id) for line_id in changes])
        summary = await self._summaries.find(table_id)
        archived = await self._lines.archived(table_id) if summary and summary.HasField("result") else {}
        if not kept:
            chat.entries = [Entry(line_id, f"{SAID}{line_id}".encode()) for line_id in archived]
            chat.lines = dict(archived)
        chat.entries += tail
        for (line_id, sign), line in zip(changes.items(), lines, strict=True):
            if line := line or (archived.get(line_id) if sign == SAID else None):
                chat.lines[line_id] = line
            else:
                chat.lines.pop(line_id, None)
        chat.summary = summary
        for signal in chat.signals:
            if summary is None:
                signal.end(no_such_table(table_id))
            signal.wake()
