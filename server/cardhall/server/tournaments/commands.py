"""What entrants and the organiser can do to a tournament. Each raises ApiError, or changes it."""

from collections.abc import Sequence
from itertools import count

from cardhall.server.identity.players import DELETED_NAME
from cardhall.server.runtime.errors import denied, invalid, not_found, not_now
from cardhall.server.runtime.limits import too_many
from cardhall.server.tournaments import progress, rounds, scores
from cardhall.server.tournaments.state import MAX_LIVE_TABLES, Board, Entrant, Member, Rules, Tournament

MAX_ENTRANTS = 128
MAX_CORRECTIONS = 1_000
MAX_SUBSTITUTIONS = 1_000


def _check_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise not_now("TOURNAMENT_OVER", f"the tournament is {tournament.status}")


def _entrant(tournament: Tournament, number: int) -> Entrant:
    if not 1 <= number <= len(tournament.entrants):
        message = f"there is no entrant {number}: they are numbered from 1 to {len(tournament.entrants)}"
        raise not_found("UNKNOWN_ENTRANT", message)
    return tournament.entrant(number)


def entrant_of(tournament: Tournament, player: str) -> int | None:
    return next((n for n, each in enumerate(tournament.entrants, 1) if player in each.players), None)


def has_a_place(tournament: Tournament, player: str) -> bool:
    """Also while a substitute holds their seat."""
    replaced = [member.player for each in tournament.entrants for member in each.replaced.values()]
    return player in replaced or entrant_of(tournament, player) is not None


def team_code(tournament: Tournament, number: int) -> str:
    return (
        progress.derived(tournament.secret, f"team/{number}")[:12]
        if tournament.rules.players_per_entrant > 1
        else ""
    )


def unused_codes(tournament: Tournament) -> list[str]:
    if tournament.rules.admission != "codes" or tournament.status != "open":
        return []
    used = {entrant.code for entrant in tournament.entrants}
    codes = [progress.derived(tournament.secret, f"entry/{number}")[:10] for number in range(MAX_ENTRANTS)]
    return [code for code in codes if code not in used]


def _free_name(tournament: Tournament, name: str) -> str:
    names = {other.name for other in tournament.entrants if other.status != "removed"}
    numbered = (f"{name}#{n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if each not in names)


def add_entrant(tournament: Tournament, entrant: Entrant) -> int:
    entrant.name = _free_name(tournament, entrant.name)
    if len(tournament.entrants) < MAX_ENTRANTS:
        tournament.entrants.append(entrant)
        return len(tournament.entrants)
    for number in tournament.numbers("removed"):  # or coming and going would fill the tournament
        if not tournament.entrant(number).code:
            tournament.entrants[number - 1] = entrant
            return number
    raise too_many("TOURNAMENT_FULL", "entrants", MAX_ENTRANTS)


def add_bots(tournament: Tournament, bots: Sequence[str]) -> None:
    for bot in bots:
        members = [Member(bot=bot) for _ in range(tournament.rules.players_per_entrant)]
        add_entrant(tournament, Entrant(name=bot, members=members, status="entered"))


def enter(tournament: Tournament, player: str, name: str, code: str) -> int:
    """The number of the player's entrant."""
    own, rules = entrant_of(tournament, player), tournament.rules
    teams = tournament.numbers("pending", "entered") if code and tournament.status == "open" else []
    team = next((number for number in teams if code == team_code(tournament, number)), None)
    if own and tournament.entrant(own).status != "removed" and team in (None, own):
        return own
    if tournament.status != "open":
        if own:
            raise denied("ENTRY_REFUSED", "the organiser has turned this entry away")
        raise not_now("ENTRIES_CLOSED", "the tournament takes no more entries")
    if own:
        _take_out(tournament, own, player)
    if team is not None:
        return _join(tournament, team, player, name)
    if (code or rules.admission == "codes") and code not in unused_codes(tournament):
        message = (
            "the code is not one of this tournament's, or has been used" if code else "entry needs a code"
        )
        raise denied("BAD_CODE", message)
    entrant = Entrant(
        name=name, members=[Member(player=player, name=name)], status="entered", named_by=[player], code=code
    )
    entrant.status = "pending" if rules.admission == "approval" else "entered"
    return add_entrant(tournament, entrant)


def _join(tournament: Tournament, number: int, player: str, name: str) -> int:
    team = tournament.entrant(number)
    if len(team.members) == tournament.rules.players_per_entrant:
        raise not_now("TEAM_FULL", f"entrant {number} has its {len(team.members)} players")
    team.members.append(Member(player=player, name=name))
    if tournament.rules.entrants == "pairs":
        team.name += f" & {name}"
        team.named_by.append(player)
    return number


def _take_out(tournament: Tournament, number: int, player: str) -> None:
    """Before the start. An entrant that its last player leaves gives its entry code back."""
    entrant = tournament.entrant(number)
    place = entrant.players.index(player)
    if tournament.rules.entrants == "pairs" and len(entrant.members) == 2:
        staying = entrant.members[1 - place]
        entrant.name = _free_name(tournament, entrant.member_name(1 - place) or staying.bot)
        entrant.named_by = [staying.player] if staying.player else []
    del entrant.members[place]
    if not entrant.members and entrant.status != "removed":
        entrant.status, entrant.code = "removed", ""


def leave(tournament: Tournament, player: str) -> None:
    number = entrant_of(tournament, player)
    if number is None or tournament.entrant(number).status in ("removed", "withdrawn"):
        return
    _check_not_over(tournament)
    if tournament.status == "open":
        _take_out(tournament, number, player)
    else:
        _withdraw(tournament, number)


def _withdraw(tournament: Tournament, number: int) -> None:
    """A meeting that the entrant has finished stands."""
    progress.withdraw(
        tournament, number, tournament.round + progress.has_played_the_round(tournament, number)
    )
    _finish_if_no_round_is_left(tournament)


def _finish_if_no_round_is_left(tournament: Tournament) -> None:
    if tournament.status == "between_rounds" and not rounds.has_another(tournament):
        progress.stop(tournament, cancelled=False)


def erase(tournament: Tournament, player: str) -> None:
    for number, entrant in enumerate(tournament.entrants, 1):
        if player in entrant.named_by:
            entrant.name, entrant.named_by = f"Entrant {number}", []
        for member in [*entrant.members, *entrant.replaced.values()]:
            if member.player == player:
                member.name = DELETED_NAME


def review(tournament: Tournament, number: int, approve: bool) -> None:
    entrant = _entrant(tournament, number)
    _check_not_over(tournament)
    if approve and not entrant.members:
        raise not_now("ENTRANT_INCOMPLETE", f"entrant {number} has left")
    if tournament.status == "open":
        entrant.status = "entered" if approve else "removed"
    elif approve and entrant.status != "entered":
        raise not_now("ENTRIES_CLOSED", "after the start, nobody can be approved")
    elif not approve and entrant.status == "entered":
        _withdraw(tournament, number)


def start(
    tournament: Tournament, round_number: int, tables_allowed: int = MAX_LIVE_TABLES, bots: Sequence[str] = ()
) -> None:
    _finish_if_no_round_is_left(tournament)
    if tournament.status == "finished":
        return  # a repeated call may come after the end
    _check_not_over(tournament)
    if tournament.status == "open":
        tournament.tables_allowed = tables_allowed
        _close_entries(tournament)
        add_bots(tournament, bots)
        rounds.plan(tournament)
        rounds.begin_next(tournament)
    elif tournament.status == "paused":
        tournament.status = "running"
    elif tournament.status == "between_rounds" and round_number == tournament.round + 1:
        rounds.begin_next(tournament)
    elif round_number > tournament.round:
        doing = "is still being played" if tournament.status == "running" else "was the last to be played"
        raise not_now("WRONG_ROUND", f"round {round_number} cannot start: round {tournament.round} {doing}")


def _close_entries(tournament: Tournament) -> None:
    needed = tournament.rules.players_per_entrant
    for entrant in tournament.entrants:
        entrant.status = "removed" if entrant.status == "pending" else entrant.status
    short = [each for each in tournament.entrants if each.status == "entered" and len(each.members) < needed]
    if short and tournament.rules.entrants == "shared":
        number = tournament.entrants.index(short[0]) + 1
        raise not_now(
            "ENTRANT_INCOMPLETE", f"entrant {number} has {len(short[0].members)} of its {needed} players"
        )
    while short:  # they are paired in the order of entry, and the last may get a bot
        first = short.pop(0)
        partner = (
            short.pop(0)
            if short
            else Entrant(
                name=progress.FILLER_BOT, members=[Member(bot=progress.FILLER_BOT)], status="removed"
            )
        )
        first.name, first.members = f"{first.name} & {partner.name}", first.members + partner.members
        first.named_by += partner.named_by
        partner.status, partner.members = "removed", []


def pause(tournament: Tournament, replay_tables: bool) -> None:
    _check_not_over(tournament)
    if tournament.status == "open":
        raise not_now("NOT_STARTED", "the tournament has not started")
    if tournament.status == "running":
        tournament.status = "paused"
    for _, table in tournament.live_tables() if replay_tables else []:
        progress.call_off(table, replay=True)


def cancel(tournament: Tournament) -> None:
    if not tournament.is_over:
        progress.stop(tournament, cancelled=True)


def substitute(tournament: Tournament, number: int, place: int, member: Member) -> None:
    entrant = _entrant(tournament, number)
    _check_not_over(tournament)
    if not 0 <= place < len(entrant.members):
        raise invalid(
            "BAD_SUBSTITUTE", f"entrant {number} has no member {place}: it has {len(entrant.members)}, from 0"
        )
    if entrant.members[place].is_same(member):
        return
    if tournament.substitutions >= MAX_SUBSTITUTIONS:
        raise too_many("TOO_MANY_SUBSTITUTES", "substitutions in one tournament", MAX_SUBSTITUTIONS)
    tournament.substitutions += 1
    if other := member.player and entrant_of(tournament, member.player):
        if other == number or tournament.entrant(other).status != "removed":
            raise invalid("BAD_SUBSTITUTE", "that player is in the tournament already")
        _take_out(tournament, other, member.player)
    leaving = entrant.members[place]
    owner = leaving.replaces or Member(
        player=leaving.player, bot=leaving.bot, name=entrant.member_name(place)
    )
    entrant.members[place] = owner if owner.is_same(member) else member.model_copy(update={"replaces": owner})
    entrant.substituted = True
    for _, table in tournament.live_tables():
        if number in table.entrants and table.status == "running":
            table.status = "unmade"  # which also brings its seats up to date


def give_seat_back(tournament: Tournament, player: str) -> None:
    if number := entrant_of(tournament, player):
        place = tournament.entrant(number).players.index(player)
        if owner := tournament.entrant(number).members[place].replaces:
            substitute(tournament, number, place, owner)


def _places_by(points: list[int], rules: Rules) -> list[int]:
    sides = points[:2] if rules.partners else points
    return [1 + sum(other > own for other in sides) for own in points]


def correct(
    tournament: Tournament, number: int, logged: Board, place: int, points: list[int], places: list[int]
) -> Board:
    before, rules = tournament.corrections.get(number, logged), tournament.rules
    if not 0 <= place < len(before.tables):
        raise invalid(
            "BAD_CORRECTION", f"result {number} has no table {place}: it has {len(before.tables)}, from 0"
        )
    if len(points) != rules.seats or (rules.partners and points[:2] != points[2:]):
        raise invalid("BAD_CORRECTION", f"give the points of all {rules.seats} seats, partners alike")
    if places and not rules.whole_matches:
        raise invalid("BAD_CORRECTION", "only a whole match has places")
    if places and (len(places) != rules.seats or (rules.partners and places[:2] != places[2:])):
        raise invalid("BAD_CORRECTION", f"give the places of all {rules.seats} seats, partners alike")
    if not all(1 <= each <= rules.seats for each in places):
        raise invalid("BAD_CORRECTION", f"places are from 1 to {rules.seats}")
    if number not in tournament.corrections and len(tournament.corrections) >= MAX_CORRECTIONS:
        raise too_many("TOO_MANY_CORRECTIONS", "corrected results", MAX_CORRECTIONS)
    after = tournament.corrections[number] = before.model_copy(deep=True)
    table = after.tables[place]
    by_points = _places_by(points, rules)
    if rules.whole_matches:
        same_order = _places_by(table.points, rules) == by_points
        table.places = places or (table.places if same_order else by_points)
    table.points, table.for_partners, table.forfeited, table.corrected = points, [], None, True
    for entrant in map(tournament.entrant, scores.offenders(before) - scores.offenders(after)):
        entrant.forfeits_in_a_row = max(0, entrant.forfeits_in_a_row - 1)
    scores.count(tournament, before, times=-1)
    scores.count(tournament, after)
    return after
