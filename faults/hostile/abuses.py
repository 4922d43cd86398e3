"""What the guest does. Each goes on until it is cancelled, and leaves what it found in `guest.facts`."""

import asyncio
import json
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

from cardhall.v1.socket_pb2 import ClientFrame
from faults.hostile.guest import Fields, Guest
from tests.support.api import path_of

Abuse = Callable[[Guest, SimpleNamespace], Awaitable[None]]
ABUSES: dict[str, Abuse] = {}
ENDLESS = {"options": {"max_deals": 10_000, "games_to_win": 1_000}}
WORDED = {"sentences": True}


def abuse(function: Abuse) -> Abuse:
    ABUSES[function.__name__.replace("_", "-")] = function
    return function


async def prepare(guest: Guest) -> Fields:
    """What takes minutes within the rates. It is done once, on a node without them."""
    guest.token = (await guest.insist("CreateGuest"))["token"]
    long = await guest.tables(2, "blackjack", ["greedy", "greedy"], options={"max_deals": 2_000})
    (short,) = await guest.tables(1, "blackjack", ["greedy", "greedy"], options={"max_deals": 1_500})
    cursors = [(await _first_cursor(guest, table)) for table in long]
    for table in [*long, short]:
        while "result" not in (await guest.insist("GetTable", tableId=table))["table"]:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
    record = (await guest.insist("GetRecord", tableId=short))["record"]
    sitter = Guest(guest.node, (await guest.insist("CreateGuest"))["token"])
    for table in await sitter.tables(
        2_000, "scarto", ["", "random", "random"], visibility="VISIBILITY_PUBLIC"
    ):
        await sitter.insist("JoinTable", tableId=table)
    return {"long": long, "cursors": cursors, "record": record, "sitter": sitter.token}


async def _first_cursor(guest: Guest, table: str) -> str:
    return (await guest.grpc.first(guest.token, table))["cursor"]


async def _tournament(guest: Guest, bots: list[str], start: bool = True, **settings: object) -> str:
    settings = {"game": "munta", "seats": 2, "boards": 1_000, "tablesAtOnce": 256} | settings
    made = (await guest.insist("CreateTournament", settings=settings, bots=bots))["tournament"]["id"]
    if start:
        await guest.call("StartTournament", tournamentId=made)
    return made


@abuse
async def searching_bots(guest: Guest, made: SimpleNamespace) -> None:
    """12 tables of four `search:2500ms` bots"""
    await guest.tables(12, "great-satire", ["search:2500ms"] * 4, **ENDLESS)


@abuse
async def random_bots(guest: Guest, made: SimpleNamespace) -> None:
    """100 endless tables of `random` bots"""
    await guest.tables(100, "great-satire", ["random"] * 4, **ENDLESS)


@abuse
async def tournaments(guest: Guest, made: SimpleNamespace) -> None:
    """20 tournaments with `tablesAtOnce: 256`"""
    for _ in range(20):
        await _tournament(guest, ["search:hard"] * 4)


@abuse
async def standings(guest: Guest, made: SimpleNamespace) -> None:
    """200 `WatchTournament` streams on 128 entrants, and a flood of `GetStandings`"""
    named = {
        "tournamentId": await _tournament(guest, ["random"] * 128, dealing="DEALING_FIELD", tablesAtOnce=1)
    }
    await asyncio.gather(guest.streams("WatchTournament", named, 200), guest.flood("GetStandings", named))


@abuse
async def notices(guest: Guest, made: SimpleNamespace) -> None:
    """Sits at 2,000 tables, with 30 `WatchNotices` streams"""
    guest.token = made.sitter
    await guest.streams("WatchNotices", {}, 30)


@abuse
async def seats(guest: Guest, made: SimpleNamespace) -> None:
    """`CreateTable` with 340,000 seats, and with 5,000, as JSON"""
    floods = [guest.flood_json("CreateTable", {"seats": [{}] * count}, 10) for count in (340_000, 5_000)]
    await asyncio.gather(*floods)


@abuse
async def long_matches(guest: Guest, made: SimpleNamespace) -> None:
    """`GetView`, `GetRecord` and watches from the start, on two finished matches of 2,000 deals"""
    tables = [{"tableId": table} for table in made.long]
    watches = [
        guest.streams("WatchTable", table | WORDED | {"cursor": cursor}, 10)
        for table, cursor in zip(tables, made.cursors, strict=True)
    ]
    await asyncio.gather(
        guest.flood("GetView", *tables, at_once=10), guest.flood("GetRecord", *tables), *watches
    )


@abuse
async def substitutes(guest: Guest, made: SimpleNamespace) -> None:
    """Seats a stranger as a substitute in eight large tournaments"""
    stranger = await guest.insist("CreateGuest")
    for _ in range(8):
        tournament = await _tournament(guest, ["greedy"] * 2, start=False, clock={"moveTime": "3600s"})
        seat = {"entrant": 1, "substitute": {"playerId": stranger["player"]["id"]}}
        await guest.insist("SeatSubstitute", tournamentId=tournament, **seat)
        await guest.call("StartTournament", tournamentId=tournament)
    await asyncio.sleep(8)
    await Guest(guest.node, stranger["token"]).tables(1, "scarto", [""] * 3)
    guest.facts["the stranger makes a table"] = True


@abuse
async def joins(guest: Guest, made: SimpleNamespace) -> None:
    """Joins and leaves a waiting table"""
    (table,) = await guest.tables(1, "scarto", [""] * 3)
    while True:
        await guest.call("JoinTable", tableId=table)
        await guest.call("LeaveTable", tableId=table)
        if view := await guest.call("GetView", tableId=table):
            guest.facts["entries in its log"] = view["view"]["revision"]


@abuse
async def racing(guest: Guest, made: SimpleNamespace) -> None:
    """Creates 40 tournaments at once, on two nodes if the store is Redis"""
    guests = [guest, Guest(made.other_node or guest.node, guest.token)] * 20
    answers = await asyncio.gather(
        *[each.call("CreateTournament", settings={"game": "munta"}) for each in guests]
    )
    guest.facts["tournaments"] = sum(map(bool, answers))


@abuse
async def pairings(guest: Guest, made: SimpleNamespace) -> None:
    """Starts Swiss tournaments and round robins of 128"""
    for format_ in ["FORMAT_SWISS", "FORMAT_ROUND_ROBIN"] * 10:
        await _tournament(guest, ["random"] * 128, format=format_, boards=1, tablesAtOnce=1)


@abuse
async def json_pages(guest: Guest, made: SimpleNamespace) -> None:
    """The largest pages and lists as JSON, with a token and without"""
    anonymous = Guest(guest.node)
    await asyncio.gather(
        guest.flood_json("ListTables", {"pageSize": 1_000}),
        guest.flood_json("ListSheetRows", {"tableId": made.long[0], "pageSize": 1_000} | WORDED),
        guest.flood_json("GetRecord", {"tableId": made.long[0]}, 2),
        *[anonymous.flood_json(name, {}, 5) for name in ("ListGames", "GetCatalogue")],
    )


@abuse
async def replays(guest: Guest, made: SimpleNamespace) -> None:
    """Has a record of 1,500 deals checked and replayed"""
    source = {"source": {"record": made.record}}
    await asyncio.gather(
        guest.flood("CheckRecord", source),
        guest.flood_json("ListPositions", source | WORDED | {"pageSize": 200}),
    )


@abuse
async def unread_streams(guest: Guest, made: SimpleNamespace) -> None:
    """2,000 watches of a long match from its start, which it does not read"""
    await guest.streams("WatchTable", {"tableId": made.long[0], "cursor": made.cursors[0]}, 2_000, read=False)


@abuse
async def heckling(guest: Guest, made: SimpleNamespace) -> None:
    """At the other player's own table: 1,500 streams, and a flood of moves, views and chat"""
    table = {"tableId": made.table}
    await asyncio.gather(
        guest.streams("WatchTable", table | WORDED, 1_000),
        guest.streams("WatchChat", table, 500),
        guest.flood("PlayMove", table | {"turn": 1, "move": "pass"}, at_once=20),
        guest.flood("GetView", table | WORDED, at_once=20),
        guest.flood("Say", table | {"text": "a" * 500}, at_once=2),
    )


@abuse
async def play_batches(guest: Guest, made: SimpleNamespace) -> None:
    """Five `Play` streams with batches of 20,000 bad moves"""
    batch = guest.grpc._serialise(
        "Play", {"moves": [{"tableId": made.table, "turn": 1, "move": "x"}] * 20_000}
    )
    method = guest.grpc.channel.stream_stream(path_of("Play"))

    async def once() -> None:
        async for _ in method(iter([batch] * 1_000), metadata=guest._metadata):
            guest.outcomes["messages"] += 1

    await guest.repeat(once, 5)


@abuse
async def hints(guest: Guest, made: SimpleNamespace) -> None:
    """Sits at 50 tables with searching bots and clocks of 1 ms, and floods another with `GetHints`"""
    bots = ["", *["search:2500ms"] * 3]
    (hinted,) = await guest.tables(1, "great-satire", ["", *["random"] * 3], hints=True)
    for table in [
        hinted,
        *await guest.tables(50, "great-satire", bots, clock={"moveTime": "0.001s"}, **ENDLESS),
    ]:
        await guest.insist("JoinTable", tableId=table)
    await guest.flood("GetHints", {"tableId": hinted})


@abuse
async def small_calls(guest: Guest, made: SimpleNamespace) -> None:
    """Floods of every other call that a guest may make"""
    other = (await guest.insist("CreateGuest"))["player"]["id"]
    table = {"tableId": (await guest.tables(1, "scarto", [""] * 3))[0]}
    tournament = {"tournamentId": await _tournament(guest, ["random"] * 127, start=False)}
    game, finished = {"game": "munta"}, {"tableId": made.long[0]}
    calls = {
        **dict.fromkeys(["CreateGuest", "GetSelf", "RenewToken", "ListMyTables", "GetRatings"], {}),  # noqa: RUF024
        **dict.fromkeys(["GetRulebook", "ListLeaderboard", "ListRatingHistory", "GetTicket"], game),
        "GetStatistics": {"ranks": True},
        "ListMatches": {"pageSize": 1_000},
        **dict.fromkeys(["EnterQuickMatch", "CancelQuickMatch"], game),
        **dict.fromkeys(["GetTable", "Rematch", "GetMatchRating", "Resign", "CloseTable"], finished),
        **dict.fromkeys(["EnterTournament", "LeaveTournament", "ListResults", "PauseTournament"], tournament),
        **dict.fromkeys(["ReviewEntrant", "CorrectResult"], tournament),
        "ListTournaments": {"own": True},
        "Rename": {"name": "x" * 64},
        "SignIn": {"jwt": "a.b.c"},
        **dict.fromkeys(["ListBlockedPlayers", "GetSanctions", "ExportPlayer"], {}),  # noqa: RUF024
        **dict.fromkeys(["MutePlayer", "BlockPlayer"], {"playerId": other}),  # noqa: RUF024
        "ReportPlayer": table | {"playerId": other, "comment": "x" * 500},
        "InvitePlayer": table | {"playerId": other},
        "DeclineInvitation": table,
        "SeatBot": table | {"seat": 0},
    }
    await asyncio.gather(*[guest.flood(name, fields, at_once=2) for name, fields in calls.items()])


@abuse
async def socket_calls(guest: Guest, made: SimpleNamespace) -> None:
    """On 20 sockets: floods of views, and of watches at the other player's table that it ends at once"""
    table = {"tableId": made.table} | WORDED
    watches = guest.frames("WatchTable", table | {"changes": True}, range(50))
    await asyncio.gather(
        guest.flood_socket(guest.frames("GetView", table), 10), guest.flood_socket(watches, 10)
    )


@abuse
async def socket_frames(guest: Guest, made: SimpleNamespace) -> None:
    """On 30 sockets, without a token: floods of empty frames, of bad ones, and of 1 MB of JSON"""
    sizes = (340_000, 49_000)  # past the limit on values, and just within it
    seats = [{"id": 1, "method": "TableService/CreateTable", "request": {"seats": [{}] * n}} for n in sizes]
    floods = (
        [b""],
        ['{"id": 1, "method": "No/Such"}'],
        [json.dumps(each, separators=(",", ":")) for each in seats],
    )
    await asyncio.gather(*[guest.flood_socket(frames, 10) for frames in floods])


@abuse
async def socket_unread(guest: Guest, made: SimpleNamespace) -> None:
    """On 20 sockets that it does not read: records and watches of a long match, and batches of bad moves"""
    long = {"tableId": made.long[0]}
    calls = guest.frames("GetRecord", long, range(500))
    calls += guest.frames("WatchTable", long | {"cursor": made.cursors[0]}, range(500, 1_000))
    moves = {"moves": [{"tableId": made.table, "turn": 1, "move": "x"}] * 20_000}
    batch = ClientFrame(id=1, request=guest.grpc._serialise("Play", moves)).SerializeToString()
    play = [*guest.frames("Play", {}, [1]), *[batch] * 1_000]
    await asyncio.gather(guest.flood_socket(calls, 15, read=False), guest.flood_socket(play, 5, read=False))


@abuse
async def all_at_once(guest: Guest, made: SimpleNamespace) -> None:
    """The bots, standings, long matches, heckling and sockets together, and as many tables as it can make"""
    await searching_bots(guest, made)
    await random_bots(guest, made)
    more_tables = partial(
        guest.flood, "CreateTable", {"game": "great-satire", "seats": [{"bot": "random"}] * 4} | ENDLESS
    )
    floods = [each(guest, made) for each in (standings, long_matches, heckling, socket_calls)]
    await asyncio.gather(*floods, more_tables(at_once=1))


def misbehave(name: str, node: SimpleNamespace, made: Fields, seconds: int) -> str:
    """In a process of its own, which yields the processor as if it were on another machine."""

    async def run() -> str:
        guest = Guest(node)
        guest.token = (await guest.insist("CreateGuest"))["token"]
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await ABUSES[name](guest, SimpleNamespace(**made))
                await asyncio.Event().wait()
        return ", ".join(f"{what}: {count}" for what, count in (dict(guest.outcomes) | guest.facts).items())

    os.nice(10)
    return asyncio.run(run())
