import pytest

from cardhall.client import BlockingClient, CardhallError
from tests.support.nodes import HOST_KEY
from tests.support.redis_servers import wait_until
from tests.support.users import new_user


def test_a_line_is_reported_and_its_author_found_and_banned(node):
    user = new_user()
    with BlockingClient(node.address, HOST_KEY) as host, BlockingClient(node.address) as ann:
        minted, _ = host.users.mint_token(user, "Rude"), ann.create_guest()
        with BlockingClient(node.address, minted.token) as rude:
            table = rude.create_table("munta", ["", ""])
            line = rude.chat.say(table.id, "Boo")
            report_id = ann.moderation.report(table_id=table.id, line_id=line.id, cause="chat")
            ann.moderation.block(line.player.id)
            assert ann.moderation.blocked() == [line.player]

            wait_until(lambda: list(host.support.reports("open", user_id=user)), "the report arrives")
            assert [each.id for each in host.support.find_players(user)] == [line.player.id]
            assert [each.id for each in host.support.tables_of(user_id=user)] == [table.id]
            assert table.id in [each.table.id for each in host.support.live_tables("munta", status="waiting")]
            assert list(host.support.chat(table.id)) == [line]
            host.support.rename(user_id=user, name="Renamed")
            host.chat.silence(user_id=user, seconds=3600)
            host.ban_player(user_id=user, reason="Boo")
            assert host.support.resolve(report_id, "upheld").player == host.support.player(user_id=user)

            with pytest.raises(CardhallError, match="banned this player: Boo"):
                rude.get_self()
            assert rude.moderation.sanctions().silence.HasField("end_time")
            assert rude.moderation.export()["profile"][0]["name"] == "Renamed"
            wait_until(
                lambda: list(host.support.audit(user_id=user, method="BanPlayer")), "the entry arrives"
            )
        assert host.support.health().has_archive and not host.keys.own().name
        assert list(host.support.parked_jobs()) == []
