import asyncio

import pytest

from cardhall.server.chat.lines import MAX_LINES
from tests.support.api import first_where, refused
from tests.support.nodes import HOST_KEY
from tests.support.users import people, seat_all


def texts(news):
    return [line["text"] for line in news.get("lines", [])]


async def test_lines_come_once_in_order_on_any_node_and_leave_the_match_alone(pair):
    one, other = pair
    ann, bob = await people(one, 2)
    table = await seat_all(one, [ann, bob])
    before, stream = await one.view(ann.token, table), other.WatchChat(bob.token, tableId=table)
    assert (await anext(stream))["reset"]
    said = [
        await api.Say(ann.token, tableId=table, text=" <b>hi</b>\r\n there ", requestId="r") for api in pair
    ]
    news = await first_where(stream, texts)
    assert said[0] == said[1] and news["lines"] == [said[0]["line"]]
    assert (texts(news), said[0]["line"]["seat"], said[0]["line"]["player"]["name"]) == (
        ["<b>hi</b> there"],
        0,
        "P0",
    )
    await stream.aclose()
    for number in range(105):
        await one.Say(bob.token, tableId=table, text=str(number))
    resumed = await anext(one.WatchChat(bob.token, tableId=table, cursor=news["cursor"]))
    assert texts(resumed) == list(map(str, range(105))) and "reset" not in resumed
    assert texts(await anext(other.WatchChat(ann.token, tableId=table))) == list(map(str, range(5, 105)))
    assert (await one.view(ann.token, table))["revision"] == before["revision"]


async def test_the_seats_hear_spectators_only_after_the_match(pair):
    one, other = pair
    ann, bob, eve = await people(one, 3)
    table = await one.table(ann.token, "munta", ["", ""])
    seat, spectator = [other.WatchChat(each.token, tableId=table) for each in (bob, eve)]
    await anext(seat)  # opened before he sat down
    for player in (ann, bob):
        await one.JoinTable(player.token, tableId=table)
    await one.Say(eve.token, tableId=table, text="take the bet")
    await one.Say(ann.token, tableId=table, text="hello")
    assert texts(await first_where(seat, texts)) == ["hello"]
    assert texts(await anext(one.WatchChat(bob.token, tableId=table))) == ["hello"]
    assert texts(await first_where(spectator, texts))[0] == "take the bet"
    await one.Resign(ann.token, tableId=table)
    news = await first_where(seat, texts)
    assert news["reset"] and texts(news) == ["take the bet", "hello"]


async def test_muting_silencing_and_deleting(pair):
    one, other = pair
    ann, bob = await people(one, 2)
    table = await seat_all(one, [ann, bob])
    await other.MutePlayer(bob.token, playerId=ann.id)
    rude = (await one.Say(ann.token, tableId=table, text="rude"))["line"]
    await one.Say(bob.token, tableId=table, text="kind")
    assert texts(await anext(other.WatchChat(bob.token, tableId=table))) == ["kind"]
    assert (await one.GetSelf(bob.token))["muted"] == [ann.id]
    assert (await one.GetSelf(bob.token, mutedPlayers=True))["mutedPlayers"] == [{"id": ann.id, "name": "P0"}]
    await other.MutePlayer(bob.token, playerId=ann.id, lift=True)
    stream = other.WatchChat(bob.token, tableId=table)
    assert texts(await anext(stream)) == ["rude", "kind"]
    for _ in range(2):
        await one.DeleteLine(HOST_KEY, tableId=table, lineId=rude["id"])
    assert (await first_where(stream, lambda news: "deleted" in news))["deleted"] == [rude["id"]]
    assert texts(await anext(other.WatchChat(HOST_KEY, tableId=table))) == ["kind"]
    await one.SilencePlayer(HOST_KEY, playerId=ann.id)
    assert (await refused(one.Say(ann.token, tableId=table, text="more"))).reason == "SILENCED"


async def test_chat_can_be_off_or_only_set_phrases(api):
    token = await api.guest()
    off, phrases = [await api.table(token, chat=f"CHAT_MODE_{mode}") for mode in ("OFF", "PHRASES")]
    assert (await refused(api.Say(token, tableId=off, phraseKey="chat.hello"))).reason == "CHAT_OFF"
    assert (await refused(api.Say(token, tableId=phrases, text="Hello!"))).reason == "PHRASES_ONLY"
    catalogue = {each["key"]: each["text"] for each in (await api.GetCatalogue())["sentences"]}
    for phrase in (await anext(api.WatchChat(token, tableId=phrases)))["phrases"]:
        line = (await api.Say(token, tableId=phrases, phraseKey=phrase["key"]))["line"]
        assert line["text"] == phrase["text"] == catalogue[line["phraseKey"]]


@pytest.mark.parametrize(
    "line",
    [{}, {"text": " \n"}, {"text": "x" * 501}, {"text": "\x1b[2J"}, {"phraseKey": "table.sat"}],
    ids=lambda line: ascii(line)[:30],
)
async def test_a_bad_line_is_refused(api, line):
    token = await api.guest()
    assert (await refused(api.Say(token, tableId=await api.table(token), **line))).code == "INVALID_ARGUMENT"


async def test_spectators_who_use_up_their_lines_take_none_from_the_seats(api):
    ann, eve = await people(api, 2)
    table = await api.table(ann.token)
    await api.JoinTable(ann.token, tableId=table)
    for _ in range(MAX_LINES // 100):
        await asyncio.gather(*[api.Say(eve.token, tableId=table, text="more") for _ in range(100)])
    assert (await refused(api.Say(eve.token, tableId=table, text="more"))).reason == "TOO_MANY_LINES"
    assert (await api.Say(ann.token, tableId=table, text="quiet"))["line"]["seat"] == 0
