"""The SDK adds entropy, and catches a server that cheats on the shuffle."""

from math import nan

import grpc
import pytest

from cardhall.client import CardhallError, Client
from cardhall.engines.packs import commitment_of
from cardhall.v1.table_service_pb2 import CreateTableResponse, GetRecordResponse, JoinTableRequest
from tests.support.nodes import HOST_KEY


@pytest.fixture
async def cheat(node):
    """A server that passes calls on to the node, after `changes` have had their way with the messages."""
    changes = {}

    def changed(name, data):
        for kind, change in changes.items():
            if kind.__name__ == name:
                change(message := kind.FromString(data))
                return message.SerializeToString()
        return data

    class Relay(grpc.GenericRpcHandler):
        def service(self, call):
            async def relay(request, context):
                method = call.method.rpartition("/")[2]
                token = [pair for pair in call.invocation_metadata if pair[0] == "authorization"]
                send = channel.unary_unary(call.method)
                response = await send(changed(f"{method}Request", request), metadata=token)
                return changed(f"{method}Response", response)

            return grpc.unary_unary_rpc_method_handler(relay)

    server = grpc.aio.server(handlers=[Relay()])
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    async with grpc.aio.insecure_channel(node.address) as channel, Client(f"127.0.0.1:{port}") as client:
        await client.create_guest()
        yield client, changes
    await server.stop(0)


async def resigned(client, **settings):
    table = await client.create_table("libera", ["", "random", "random"], **settings)
    await client.join(table.id)
    await client.resign(table.id)
    return table.id


@pytest.mark.parametrize(
    ("kind", "change", "words"),
    [
        (JoinTableRequest, lambda request: request.ClearField("entropy"), "lacks the entropy"),
        (
            CreateTableResponse,
            lambda response: setattr(response.table, "commitment", commitment_of("another seed")),
            "is not the one that was seen",
        ),
        (GetRecordResponse, lambda response: response.record.ClearField("commitment"), 'no "commitment"'),
        (GetRecordResponse, lambda response: response.record.winners.append(0), "its winners are"),
        (GetRecordResponse, lambda response: response.record.options.update({"max_deals": nan}), "not nan"),
    ],
    ids=["drops entropy", "changes seed", "hides commitment", "changes result", "gives no number"],
)
async def test_a_server_that_cheats_is_caught(cheat, kind, change, words):
    client, changes = cheat
    assert (await client.check_record(await resigned(client)))[1:] == (True, True, True)
    changes[kind] = change
    table = await resigned(client)
    with pytest.raises(CardhallError, match=words) as fault:
        await client.get_record(table)
    assert fault.value.reason == "RECORD_FALSE" and (await client.get_record(table, check=False)).seed


async def test_a_game_that_is_not_installed_here_is_not_replayed(cheat):
    client, changes = cheat
    changes[GetRecordResponse] = lambda response: setattr(response.record, "game", "whist")
    assert (await client.check_record(await resigned(client)))[1:] == (False, True, True)


async def test_each_client_checks_what_it_saw_and_no_more(node):
    async with Client(node.address, HOST_KEY) as host, host.as_player("") as ann, host.as_player("") as bob:
        await ann.create_guest()
        await bob.create_guest()
        table = (await ann.create_table("munta", ["", ""])).id
        await ann.join(table, 1)
        await ann.leave(table)
        await ann.join(table)
        await ann.join(table)
        async with ann.as_player(ann.token) as tablet:
            await tablet.join(table)
            await bob.join(table.upper())
            await bob.resign(table)
            checks = [(await each.check_record(table))[1:] for each in (ann, bob, tablet, host)]
        assert checks == [(True, True, True), (True, True, True), (True, True, False), (True, False, False)]

        preset = (await host.create_table("munta", ["", "random"], packs="AS")).id
        await ann.join(preset)
        await ann.resign(preset)
        assert (await ann.check_record(preset))[1:] == (False, False, False)

        unbegun = (await ann.create_table("munta", ["", ""])).id
        await ann.join(unbegun)
        await host.abort_table(unbegun)
        assert (await ann.check_record(unbegun))[1:] == (True, True, False)
