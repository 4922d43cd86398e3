"""Samples of what identity, the lobby, ratings, chat and the feed store, and what a node says of them."""

from tests.support.api import eventually
from tests.support.nodes import HOST_KEY
from tests.support.redis_servers import free_port
from tests.support.users import Person, people, seat_all

DECADE = 10 * 365 * 86400
LIFETIMES = (
    "waiting-timeout",
    "idle-timeout",
    "retention",
    "token-lifetime",
    "feed-retention",
    "ticket-timeout",
)
FOR_EVER = [part for flag in (*LIFETIMES, "turn-notice-delay") for part in (f"--{flag}", DECADE)]
A_WEBHOOK = (  # to which nothing listens
    *("--webhook-urls", f"http://127.0.0.1:{free_port()}/", "--webhook-secrets", "whsec_" + "A" * 32),
    *("--webhook-kinds", "invited"),
)
WISH = {"game": "munta", "rated": True}


async def fill(api):
    minted = await api.MintToken(HOST_KEY, userId="user-1", name="Ann")
    ann, (bob, eve) = Person(minted["player"]["id"], minted["token"]), await people(api, 2)
    key = (await api.CreateKey(HOST_KEY, name="reader", scopes=["SCOPE_FEED"]))["secret"]
    cursor = (await api.ReadFeed(key, pageSize=1000))["cursor"]
    rated = await seat_all(api, [ann, bob], HOST_KEY, rated=True, labels=["league"], metadata={"week": "1"})
    await api.Say(bob.token, tableId=rated, text="well met")
    await api.MutePlayer(ann.token, playerId=eve.id)
    await api.Resign(bob.token, tableId=rated)
    await api.EnterQuickMatch(ann.token, **WISH)
    seats = [{"reservedFor": bob.id}, {}]
    settings = {"visibility": "VISIBILITY_PUBLIC", "spectators": "SPECTATORS_INVITED"}
    waiting = await api.CreateTable(ann.token, game="munta", seats=seats, **settings)
    await api.JoinTable(ann.token, tableId=waiting["table"]["id"], entropy="abc")
    names = {"ann": ann.token, "bob": bob.token, "eve": eve.token, "key": key, "cursor": cursor}
    names |= {"rated": rated, "code": waiting["invitationCode"]}

    async def settled():
        notices = (await api.ReadFeed(key, cursor=cursor)).get("notices", [])
        kinds = {each["kind"] for each in notices if each["table"]["id"] in (rated, waiting["table"]["id"])}
        return len(kinds) == 3 and await api.GetRatings(ann.token) and await api.ListFailedDeliveries(key)

    await eventually(settled)
    return {"names": names, "answers": await answers(api, names)}


async def answers(api, names):
    ann, bob, key = names["ann"], names["bob"], names["key"]
    notices = api.WatchNotices(bob)
    return {
        "self": await api.GetSelf(ann),
        "keys": await api.ListKeys(HOST_KEY),
        "lobby": await api.ListTables(bob),
        "label": await api.ListTables(HOST_KEY, label="league", status="TABLE_STATUS_FINISHED"),
        "code": await api.GetTable(bob, invitationCode=names["code"]),
        "invitation": await anext(news async for news in notices if news),
        "ticket": await api.GetTicket(ann, game="munta"),
        "history": await api.ListRatingHistory(ann, game="munta"),
        "leaderboard": await api.ListLeaderboard(ann, game="munta"),
        "chat": await anext(api.WatchChat(ann, tableId=names["rated"])),
        "feed": await api.ReadFeed(key, cursor=names["cursor"]),
    }


async def carry_on(api, names):
    """The stored ticket finds its match, and the user is still the same player."""
    await api.EnterQuickMatch(names["eve"], **WISH)

    async def matched():
        return (await api.GetTicket(names["ann"], game="munta"))["ticket"].get("tableId")

    await eventually(matched)
    minted = await api.MintToken(HOST_KEY, userId="user-1")
    assert minted["player"] == (await api.GetSelf(names["ann"]))["player"]
