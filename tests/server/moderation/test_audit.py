from tests.server.transport.test_bad_input import PACK
from tests.support.api import eventually, refused
from tests.support.moderation import every, user_of
from tests.support.nodes import HOST_KEY
from tests.support.users import new_user, person


def audit_lines(node, **wanted):
    return [line for line in node.log() if line["event"] == "audit" and wanted.items() <= line.items()]


async def test_each_change_says_who_did_what_to_whom_and_holds_no_secret(node, api):
    name, key_name = f"Name {new_user()}", new_user()
    scopes = ["SCOPE_MODERATION", "SCOPE_TABLES", "SCOPE_TOURNAMENTS"]
    key = (await api.CreateKey(HOST_KEY, name=key_name, scopes=scopes))["secret"]
    user, ann = await user_of(api, name)
    seats = [{"reservedForUserId": user}, {}, {}]
    table = (await api.CreateTable(key, game="scarto", seats=seats, packs=[PACK]))["table"]["id"]
    line = (await api.Say(ann.token, tableId=table, text="Rude"))["line"]["id"]
    await api.DeleteLine(key, tableId=table, lineId=line)
    await api.BanPlayer(key, userId=user, reason="<b>Rude</b>", duration="60s")
    await refused(api.BanPlayer(key, userId=user, duration="-1s"))
    await api.GetPlayer(key, userId=user)
    made = await api.CreateTournament(key, settings={"game": "munta"}, seed="a-secret-seed")

    async def by_key():
        entries = await every(api.ListAuditEntries, "entries", key=key_name.upper(), pageSize=3)
        return entries[3:] and {entry.pop("method"): entry for entry in entries}

    entries = await eventually(by_key)
    assert entries.keys() == {"CreateTable", "DeleteLine", "BanPlayer", "CreateTournament"}
    assert entries["CreateTournament"]["tournamentId"] == made["tournament"]["id"]
    assert entries["CreateTable"]["tableId"] == table
    assert entries["CreateTable"]["details"] == {"game": "scarto", "reservedFor": ann.id}
    assert (entries["DeleteLine"]["player"]["id"], entries["DeleteLine"]["tableId"]) == (ann.id, table)
    ban = entries["BanPlayer"]
    assert (ban["key"], ban["address"], ban["player"]["id"]) == (key_name, "127.0.0.1", ann.id)
    assert ban["details"] == {"reason": "<b>Rude</b>", "duration": "60s"} and "inDoubt" not in ban
    (logged,) = audit_lines(node, audit_id=ban["id"])
    assert (logged["key_name"], logged["method"], logged["player_id"]) == (key_name, "BanPlayer", ann.id)

    (minted,) = await every(api.ListAuditEntries, "entries", userId=user, key="", method=" mint_token")
    assert minted["player"]["id"] == ann.id
    everything = str(audit_lines(node))
    assert not any(secret in everything for secret in (user, name, ann.token, key, PACK, "a-secret-seed"))
    assert (await refused(api.ListAuditEntries(HOST_KEY, method="Ban"))).reason == "BAD_QUERY"


async def test_without_an_archive_the_log_has_it(two_nodes, two_apis):
    ann = await person(two_apis[0])
    await two_apis[0].SilencePlayer(HOST_KEY, playerId=ann.id, lift=True)
    (line,) = audit_lines(two_nodes[0], player_id=ann.id)
    assert (line["method"], line["details"], line["in_doubt"]) == ("SilencePlayer", {"lift": "true"}, False)
