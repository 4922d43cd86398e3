"""The link to a tournament's page in the browser table."""

from cardhall.cli.terminal import printable
from cardhall.client import Client
from cardhall.v1.game_service_pb2 import ListGamesRequest, ListGamesResponse


async def link_to(tournament: str, client: Client) -> str | None:
    """None if the node serves no page, or its address cannot be known."""
    connection = client._connection
    web = (await connection.call(ListGamesRequest(page_size=1), ListGamesResponse)).browser_table
    page = web.url
    if not page and web.port and web.tls == bool(connection.tls):  # if they differ, a proxy is between
        host = connection.servers[connection.current].rpartition(":")[0]
        page = f"{'https' if web.tls else 'http'}://{host}:{web.port}/"
    return printable(f"{page}#/tournament/{tournament}") if page else None
