"""Plays a ladder's missing boards on a private server. Each is a tournament of its own, with its seed."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import combinations
from pathlib import Path

from cardhall.cli.ladder.roster import home_of
from cardhall.cli.ladder.store import Entry, Result, Settings, Store
from cardhall.cli.ladder.versions import runnable
from cardhall.cli.terminal import printable
from cardhall.cli.tournament.bot_process import BotProcess, Orders
from cardhall.cli.tournament.files import write_records
from cardhall.client import CardhallError, Client
from cardhall.engines.errors import BadInput
from cardhall.v1.tournament_pb2 import TournamentSettings

BOARDS_AT_ONCE = 2
MAX_PROCESSES = 8
FORFEITS_IN_A_ROW = 3  # and a bot sits out the rest of the run

Meeting = tuple[Entry, Entry, list[int]]  # with the boards that the two have yet to play


def missing_boards(store: Store, boards: int) -> list[Meeting]:
    played = {result[:3] for result in store.results()}
    meetings = [
        (first, second, [n for n in range(1, boards + 1) if (first.number, second.number, n) not in played])
        for first, second in combinations(store.bots(), 2)
    ]
    return [meeting for meeting in meetings if meeting[2]]


def start_bot(bot: Entry, folder: Path, settings: Settings) -> BotProcess:
    home = home_of(bot, folder)
    return BotProcess(
        runnable(bot, home), bot.name, settings.seed, home.absolute() / "stderr.log", bot.directory
    )


class _Running:
    """A bot's process, with a player for each seat that it may fill."""

    def __init__(self, process: BotProcess) -> None:
        self.process = process
        self.players: list[Client] = []
        self._keeper: asyncio.Task[None] | None = None

    async def connect(self, server: str, seats: int) -> None:
        await self.process.loaded()
        self.players = [Client(server) for _ in range(seats)]
        for player in self.players:
            await player.create_guest(self.process.name)
        orders = Orders(server, False, [player.token for player in self.players])
        self.process.order(orders)
        self._keeper = asyncio.create_task(self.process.keep_alive(orders))

    async def enter(self, tournament_id: str) -> None:
        code = ""
        for size, player in enumerate(self.players, 1):
            entry = await player.tournaments.enter(tournament_id, self.process.name, code)
            if size == entry.tournament.players_per_entrant:
                return
            code = entry.team_code

    async def stop(self) -> None:
        if self._keeper is not None:
            self._keeper.cancel()
        self.process.stop()
        for player in self.players:
            await player.close()


class BoardPlayer:
    def __init__(
        self, store: Store, folder: Path, settings: Settings, records: bool, on_board: Callable[[], None]
    ) -> None:
        self._store = store
        self._folder = folder
        self._settings = settings
        self._records = records
        self._on_board = on_board
        self._running: dict[Entry, _Running] = {}  # the one that was used last comes last
        self._forfeits: dict[Entry, int] = {}  # in a row

    async def play(self, server: str, meetings: list[Meeting]) -> None:
        async with Client(server) as organiser:
            await organiser.create_guest("Ladder")
            try:
                for first, second, boards in meetings:
                    if await self._start(server, first, second):
                        await self._meet(organiser, first, second, iter(boards))
            finally:
                for running in self._running.values():
                    await running.stop()

    def _sits_out(self, *bots: Entry) -> bool:
        return any(self._forfeits.get(bot, 0) >= FORFEITS_IN_A_ROW for bot in bots)

    def _bench(self, bot: Entry, cause: str) -> None:
        self._forfeits[bot] = FORFEITS_IN_A_ROW
        print(printable(f"{bot.name} sits out the rest of this run: {cause}"), file=sys.stderr, flush=True)

    async def _start(self, server: str, *bots: Entry) -> bool:
        if self._sits_out(*bots):
            return False
        for bot in bots:
            known = self._running.pop(bot, None)
            self._running[bot] = known or _Running(start_bot(bot, self._folder, self._settings))
        while len(self._running) > MAX_PROCESSES:
            await self._running.pop(next(iter(self._running))).stop()
        for bot in bots:
            if not self._running[bot].players:
                try:
                    await self._running[bot].connect(server, self._settings.players - 1)
                except BadInput as error:
                    self._bench(bot, str(error))
        return not self._sits_out(*bots)

    async def _meet(self, organiser: Client, first: Entry, second: Entry, boards: Iterator[int]) -> None:
        async def play_boards() -> None:
            for board in boards:
                if self._sits_out(first, second):
                    return
                result = await self._play_board(organiser, first, second, board)
                self._store.add_result(result)
                self._on_board()
                for bot, forfeited in ((first, result.first_forfeited), (second, result.second_forfeited)):
                    if not self._sits_out(bot):
                        self._forfeits[bot] = self._forfeits.get(bot, 0) + 1 if forfeited else 0
                        if self._sits_out(bot):
                            self._bench(bot, f"it forfeited {FORFEITS_IN_A_ROW} boards in a row")

        try:
            async with asyncio.TaskGroup() as tasks:
                for _ in range(BOARDS_AT_ONCE):
                    tasks.create_task(play_boards())
        except* CardhallError as failures:
            raise failures.exceptions[0] from None

    async def _play_board(self, organiser: Client, first: Entry, second: Entry, board: int) -> Result:
        tournaments = organiser.tournaments
        tournament = await tournaments.create(_one_board(self._settings), f"{self._settings.seed}/{board}")
        for bot in (first, second):
            await self._running[bot].enter(tournament.id)
        await tournaments.start(tournament.id)
        async for _ in tournaments.watch(tournament.id):
            pass
        (result,) = await tournaments.results(tournament.id)
        if self._records:
            folder = home_of(second, self._folder) / "against" / str(first.number)
            await write_records(organiser, [result], folder, board)
        scores = {score.entrant: score.score for score in result.scores}  # a forfeit gives the other none
        at_fault = {table.entrants[table.forfeited] for table in result.tables if table.HasField("forfeited")}
        lead = scores.get(1, 0.0) - scores.get(2, 0.0)
        return Result(first.number, second.number, board, lead, 1 in at_fault, 2 in at_fault)


def _one_board(settings: Settings) -> TournamentSettings:
    one = TournamentSettings(
        game=settings.game,
        seats=settings.players,
        options=settings.options,
        whole_matches=settings.whole_matches,
        boards=1,
    )
    one.clock.move_time.FromTimedelta(timedelta(seconds=settings.move_time))
    return one
