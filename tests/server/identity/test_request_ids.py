"""Ids that follow from a request."""

from cardhall.server.identity.request_ids import SECRET, RequestIds
from cardhall.server.runtime.ids import digest
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.store import open_store
from cardhall.server.store.client import StoreClient
from tests.support.users import people, seat_all


async def test_no_id_can_be_worked_out_from_its_request(pair):
    one, other = pair
    ann, bob = await people(one, 2)
    finished = await seat_all(one, [ann, bob])
    await one.Resign(ann.token, tableId=finished)
    seed = (await one.GetRecord(ann.token, tableId=finished))["record"]["seed"]
    requests = {
        "table": ("CreateTable", {"game": "munta", "seats": [{}, {}]}),
        "tournament": ("CreateTournament", {"settings": {"game": "munta"}}),
        "ticket": ("EnterQuickMatch", {"game": "subrosa"}),
        "line": ("Say", {"tableId": finished, "text": "again?"}),
    }
    for kind, (name, fields) in requests.items():
        first, second = [await api.call(name, ann.token, fields | {"requestId": "match-42"}) for api in pair]
        assert first[kind]["id"] == second[kind]["id"] != digest(kind, ann.id, "match-42", length=20)
    rematch = (await other.Rematch(bob.token, tableId=finished))["table"]
    assert rematch["id"] != digest("rematch", seed, length=20)
    await one.CancelQuickMatch(ann.token, game="subrosa")


async def test_each_store_has_its_own_secret_but_an_id_of_release_0_1_stands(tmp_path):
    released = "905d45595863d0844843"

    async def is_released(table_id):
        return table_id == released

    new = []
    for name in ("one", "other"):
        store = await open_store(f"sqlite:///{tmp_path}/{name}")
        client = StoreClient(store, Metrics())
        assert await RequestIds(client).for_request("table", "ann", "match-42", is_released) == released
        new.append(await RequestIds(client).for_request("table", "ann", "match-43", is_released))
        assert await RequestIds(client).for_request("table", "ann", "match-43", is_released) == new[-1]
        assert len((await store.get(SECRET)).value) == 32
        await store.close()
    assert new[0] != new[1]
