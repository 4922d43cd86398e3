"""Plays a tournament's logic with made-up results, and no server."""

from collections import Counter

from cardhall.server.tournaments import commands, progress, rounds
from cardhall.server.tournaments.ranking import finished_rounds
from cardhall.server.tournaments.requests import new_tournament
from cardhall.v1.tournament_service_pb2 import CreateTournamentRequest


def entered(count, **settings):
    request = CreateTournamentRequest(settings=settings, bots=["random"] * count)
    return new_tournament("paper", request, organiser="", now=0)


def play_on_paper(tournament, rng, result):
    """`result(table)` gives a table's points, or the seat that forfeits. Tables end in any order."""
    commands.start(tournament, 0)
    played = []
    while not tournament.is_over or tournament.open_boards:
        if not tournament.is_over:
            progress.begin_tables(tournament)
        live = tournament.live_tables()
        load = Counter(entrant for _, table in live for entrant in set(table.entrants) if entrant)
        assert max(load.values(), default=0) <= tournament.rules.tables_at_once
        for board, table in rng.sample(live, (len(live) + 1) // 2):
            outcome = [] if table.status == "aborting" else result(table)
            forfeits = isinstance(outcome, int)
            progress.end_table(board, table, [] if forfeits else outcome, 1, outcome if forfeits else None)
        played += progress.close_boards(tournament)
        if not tournament.is_over and finished_rounds(tournament) == tournament.round:
            if rounds.has_another(tournament):
                rounds.begin_next(tournament)
            else:
                progress.stop(tournament, cancelled=False)
    return played
