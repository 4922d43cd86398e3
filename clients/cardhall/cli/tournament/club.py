"""`cardhall tournament enter`: a person's evening, from the entry to the standings."""

from contextlib import closing
from typing import Annotated

import typer
from rich.console import Console

from cardhall.cli.flags import FaceName, Server, Tls, TlsRoots, Token, pick_face, trust
from cardhall.cli.games import pick_game
from cardhall.cli.play import login_name
from cardhall.cli.sitting import Sitting
from cardhall.cli.tournament.display import standings_display
from cardhall.cli.tournament.organising import Id
from cardhall.client import BlockingClient
from cardhall.v1 import tournament_pb2 as pb


def enter(
    tournament: Id,
    server: Server,
    name: Annotated[str, typer.Option(help="What the others call you; by default your login.")] = "",
    code: Annotated[str, typer.Option(help="An entry code, or your partner's team code.")] = "",
    substitute: Annotated[
        bool, typer.Option("--substitute", help="Do not enter, but wait for the director to seat you.")
    ] = False,
    face: FaceName = "",
    token: Token = "",
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Enter as a person, and be led to each of your tables."""
    console, secure = Console(highlight=False), trust(tls, tls_roots)
    with BlockingClient(server, token, tls=secure) as lobby:
        player = lobby.get_self() if token else lobby.create_guest(name or login_name())
        described = lobby.tournaments.standings(tournament).tournament
        cards = pick_face(face, pick_game(lobby.list_games(), described.settings.game).face)
        if substitute:
            print(f"The director runs: cardhall tournament substitute {described.id} NO --player {player.id}")
        elif team_code := lobby.tournaments.enter(tournament, name, code).team_code:
            print(f"Your partner enters with --code {team_code}")
        print(
            f"To come back, run this again with CARDHALL_TOKEN={lobby.token}\nWaiting for your table…",
            flush=True,
        )
        played, shown = set[str](), 0
        with closing(lobby.tournaments.watch(tournament)) as stream:
            for news in stream:
                now = news.tournament
                own = {each.number for each in now.entrants if pb.Member(player_id=player.id) in each.members}
                for table in now.open_tables:
                    if own & set(table.entrants) and table.table_id not in played:
                        played.add(table.table_id)
                        with BlockingClient(
                            server, lobby.token, tls=secure, sentences=True, face=cards.name
                        ) as seat:
                            if not Sitting(seat, table.table_id, console, cards).play():
                                return
                if now.status == pb.TOURNAMENT_STATUS_BETWEEN_ROUNDS and shown < now.round:
                    shown = now.round
                    console.print(standings_display(news), "Waiting for the next round…", sep="\n")
        console.print(standings_display(news))
