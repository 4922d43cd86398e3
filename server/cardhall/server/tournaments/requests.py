"""Checks a request for a tournament, and fills in its defaults."""

import math
import re
import secrets
from typing import Any

from google.protobuf.internal.enum_type_wrapper import EnumTypeWrapper

from cardhall.engines.bots import bot_name
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Game
from cardhall.engines.setup import Setup
from cardhall.server.runtime.errors import ApiError, invalid
from cardhall.server.runtime.limits import check_length
from cardhall.server.runtime.text import clean_name
from cardhall.server.tables.entries import Clock
from cardhall.server.tables.requests import read_clock, read_options
from cardhall.server.tournaments.commands import add_bots
from cardhall.server.tournaments.state import Rules, Tournament
from cardhall.server.tournaments.statistics import SequentialTest
from cardhall.v1 import tournament_pb2 as pb
from cardhall.v1.tournament_service_pb2 import CreateTournamentRequest

MAX_BOARDS = 1_000_000
MAX_ROUNDS = 200
MAX_TABLES_AT_ONCE = 256


def _bad(message: str) -> ApiError:
    return invalid("BAD_TOURNAMENT", message)


def new_tournament(
    tournament_id: str, request: CreateTournamentRequest, organiser: str, now: int
) -> Tournament:
    tournament = Tournament(
        id=tournament_id,
        rules=_rules(request.settings),
        organiser=organiser,
        seed=check_length("seed", request.seed) or secrets.token_hex(32),
        seeded=bool(request.seed),
        secret=secrets.token_hex(32),
        created_at=now,
        touched_at=now,
    )
    add_bots(tournament, [bot_name(bot) for bot in request.bots])
    return tournament


def _rules(settings: pb.TournamentSettings) -> Rules:
    club, game = settings.club, find_game(settings.game)
    options = read_options(settings.options)
    setup = Setup(game, settings.seats or None, options)
    if not (settings.whole_matches or club):
        if setup.options["max_deals"] not in (
            game.board_deals,
            Setup(game, setup.seats).options["max_deals"],
        ):
            raise _bad("a board has the game's own length; for max_deals to count, ask for whole matches")
        setup = Setup(game, setup.seats, setup.options | {"max_deals": game.board_deals})
    forfeit = (
        settings.forfeit_score if settings.HasField("forfeit_score") else game.scoring.forfeit_score(setup)
    )
    if not -1e9 <= forfeit <= 0:
        raise _bad(f"forfeitScore must be from -1000000000 to 0, not {forfeit:g}")
    rules = Rules(
        name=clean_name(settings.name, game.name),
        game=game.id,
        revision=setup.revision,
        seats=setup.seats,
        partners=len(setup.sides) < setup.seats,
        options=setup.to_json(),
        format=_word(pb.Format, settings.format, "swiss" if club else "round_robin"),
        dealing=_word(pb.Dealing, settings.dealing, "single" if club else "rotated"),
        entrants=_word(pb.Entrants, settings.entrants, "alone" if club else "shared"),
        admission=_word(pb.Admission, settings.admission, "open"),
        boards=_count("boards", settings.boards, 1 if club else 100, MAX_BOARDS),
        rounds=_count("rounds", settings.rounds, 0, MAX_ROUNDS),
        whole_matches=settings.whole_matches or club,
        clock=_clock(settings, setup),
        tables_at_once=_count(
            "tablesAtOnce", settings.tables_at_once, 1 if club else 4, 1 if club else MAX_TABLES_AT_ONCE
        ),
        forfeits_to_withdraw=_count("forfeitsToWithdraw", settings.forfeits_to_withdraw, 3, MAX_BOARDS),
        forfeit_score=forfeit,
        club=club,
        listed=settings.listed,
        point_unit=point_unit(game),
        sequential_test=_test(settings.sequential_test) if settings.HasField("sequential_test") else None,
    )
    _check_fit(rules)
    return rules


def point_unit(game: Game) -> float:
    """What the rulebook writes for one point."""
    one_point = game.scoring.write_points(1)
    return float(one_point) if re.fullmatch(r"0\.0{0,5}[1-9]", one_point) else 1


def _check_fit(rules: Rules) -> None:
    misfits = {
        f"a tournament takes partnerships only at tables of four, not of {rules.seats}": (
            rules.partners and rules.seats != 4
        ),
        f"{rules.game} for {rules.seats} has no opponents to compare": rules.slots < 2,
        f"{rules.game} for {rules.seats} has no partnerships, so entrants cannot be pairs": (
            rules.entrants == "pairs" and not rules.partners
        ),
        f"partners in {rules.game} score alike, so a knockout needs entrants that are pairs": (
            rules.format == "knockout" and rules.entrants == "alone" and rules.partners
        ),
        f"a {rules.format} has rounds of one meeting, so the field cannot be compared": (
            rules.dealing == "field" and rules.format in ("gauntlet", "knockout")
        ),
        "a knockout has as many rounds as it takes": rules.format == "knockout" and rules.rounds,
        "at a club evening people fill one seat each: alone or in pairs": rules.club
        and rules.entrants == "shared",
        "at a club evening nobody may play the same packs twice": rules.club and rules.dealing == "rotated",
        "a sequential test needs a round robin of two, in which each fills every seat": rules.sequential_test
        and (
            rules.format != "round_robin"
            or rules.dealing not in ("rotated", "fresh")
            or (rules.entrants != "shared" and rules.slots != 2)
        ),
    }
    for message, holds in misfits.items():
        if holds:
            raise _bad(message)


def _word(kind: EnumTypeWrapper, value: int, default: str) -> Any:
    if value not in kind.values():
        raise _bad(f"{kind.DESCRIPTOR.name.lower()} has no value {value}")
    return kind.Name(value).partition("_")[2].lower() if value else default


def _count(field: str, value: int, default: int, most: int) -> int:
    if not 0 <= value <= most:
        raise _bad(f"{field} must be from 1 to {most}, not {value}")
    return value or default


def _clock(settings: pb.TournamentSettings, setup: Setup) -> Clock:
    """Every turn is timed, so that no entrant can stall the others."""
    clock = read_clock(settings.clock, setup)
    if not clock.move_time and not clock.bank:
        clock.move_time = 120_000 if settings.club else 10_000
    if not settings.clock.on_timeout and not settings.club:
        clock.on_timeout = "forfeit"
    return clock


def _test(asked: pb.SequentialTest) -> SequentialTest:
    test = SequentialTest(margin=asked.margin, alpha=asked.alpha or 0.05, beta=asked.beta or 0.05)
    if not (0 < test.margin < math.inf and 1e-9 <= test.alpha <= 0.5 and 1e-9 <= test.beta <= 0.5):
        raise _bad("a sequential test needs a margin above 0, and error rates from 0.000000001 to 0.5")
    return test
