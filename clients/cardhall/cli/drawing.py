"""Draws any game's table and log in a terminal, from the protocol's messages with their sentences."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from cardhall.cli.terminal import printable
from cardhall.engines.cards.faces import Face
from cardhall.engines.cards.notation import CARDS_BY_CODE, RANKS_BY_CODE
from cardhall.v1 import cards_pb2, table_pb2
from cardhall.v1.events_pb2 import Event
from cardhall.v1.sheet_pb2 import SheetRow
from cardhall.wire.cards import decode_suit

COLOURS = ("green", "yellow", "red", "bright_blue", "magenta", "cyan")  # by suit
WIDTH = 100


def plain(text: str, style: str = "") -> Text:
    """Text that may come from a user or a server, and so is neither markup nor control codes."""
    return Text(printable(text), style)


class Drawer:
    def __init__(self, console: Console, face: Face, names: Sequence[str] = ()) -> None:
        self.console = console
        self.face = face
        self.names = names

    def tell(self, event: Event) -> None:
        """One event of the log."""
        kind = event.WhichOneof("kind")
        if kind == "deal_began":
            self.console.rule(plain(event.phrase.text, "bold"), align="left", style="dim")
        elif kind == "deal_ended":
            self.console.print(plain(event.phrase.text, "bold"), self.account(event.deal_ended), sep="\n")
        elif kind == "match_ended":
            for phrase in (event.phrase, *event.match_ended.remarks):
                self.console.print(plain(phrase.text, "bold green"))
        else:
            self.console.print(_indented(plain(event.phrase.text, "" if kind == "acted" else "cyan")))

    def account(self, row: SheetRow) -> Table:
        """A deal's score, item by item."""
        table = Table(box=None, header_style="bold", pad_edge=False)
        table.add_column("")
        if len(self.names) <= 4:
            for name in self.names:
                table.add_column(plain(name), justify="right")
            for (text, rule), items in groupby(row.items, key=lambda item: (item.why.text, item.why.rule)):
                lines = [[""] * len(self.names)]
                for item in items:  # those for the same thing share a line, unless a seat has two
                    if any(lines[-1][seat] for seat in item.seats):
                        lines.append([""] * len(self.names))
                    for seat in item.seats:
                        lines[-1][seat] = item.written_points
                for cells in lines:
                    table.add_row(_why(text, rule), *map(plain, cells))
            table.add_row("  this deal", *map(plain, row.written_points), style="bold")
            table.add_row("  score", *map(plain, row.standing.written_scores), style="bold")
            return table
        table.show_header = False
        for item in row.items:
            who = ", ".join(self.names[seat] for seat in item.seats)
            table.add_row(_why(item.why.text, item.why.rule), plain(f"{who}: {item.written_points}"))
        scores = zip(self.names, row.standing.written_scores, strict=True)
        table.add_row("  score", plain(", ".join(f"{name} {score}" for name, score in scores)), style="bold")
        return table

    def table(self, view: table_pb2.View) -> None:
        """The whole view: the others first, then the middle of the table, then the viewer's own cards."""
        count = len(view.table.seats)
        seats = Table.grid(padding=(0, 2))
        for seat in [(view.seat + 1 + step) % count for step in range(count)]:
            seats.add_row(self._name(view, seat), self._score(view, seat), self._possessions(view, seat))
        middle = Table.grid(padding=(0, 2))
        notes = "; ".join(note.phrase.text for note in view.notes if not note.HasField("seat"))
        for zone in sorted(view.zones, key=lambda zone: zone.role == table_pb2.ZONE_ROLE_TRICK):
            if not zone.HasField("owner") and zone.cards:
                middle.add_row(plain(zone.label.text, "dim"), self._shared(zone))
        parts: list[RenderableType] = [seats, *([plain(notes, "cyan")] if notes else [])]
        parts += [Text(), middle] if middle.rows else []
        parts += [
            part
            for zone in view.zones
            if self._is_own_hand(view, zone)
            for part in (Text(), self._hand(view, zone))
        ]
        title = plain(f"{view.table.game}, deal {view.standing.deals + 1}")
        self.console.print(
            Panel(Group(*parts), title=title, title_align="left", width=min(WIDTH, self.console.width))
        )

    def _name(self, view: table_pb2.View, seat: int) -> Text:
        roles = ["you"] if seat == view.seat else []
        roles += (
            ["partner"]
            if seat != view.seat and view.table.seats[seat].side == view.table.seats[view.seat].side
            else []
        )
        roles += ["dealer"] if seat == view.standing.dealer else []
        name = plain(self.names[seat], "bold" if seat == view.to_act else "")
        return Text.assemble((f"{seat} ", "dim"), name, (f" ({', '.join(roles)})" if roles else "", "dim"))

    def _score(self, view: table_pb2.View, seat: int) -> Text:
        games = f", games: {view.standing.games[seat]}" if any(view.standing.games) else ""
        return plain(f"score {view.standing.written_scores[seat]}{games}")

    def _is_own_hand(self, view: table_pb2.View, zone: table_pb2.Zone) -> bool:
        return (
            zone.role == table_pb2.ZONE_ROLE_HAND
            and zone.HasField("owner")
            and zone.owner == view.seat
            and bool(zone.cards)
        )

    def _possessions(self, view: table_pb2.View, seat: int) -> Text:
        parts = [
            Text.assemble(
                plain(zone.id.partition("/")[0].replace("_", " ") + ": ", "dim"), self._cards(zone.cards)
            )
            for zone in view.zones
            if zone.HasField("owner")
            and zone.owner == seat
            and zone.cards
            and not self._is_own_hand(view, zone)
        ]
        parts += [
            plain(note.phrase.text, "cyan")
            for note in view.notes
            if note.HasField("seat") and note.seat == seat
        ]
        return Text("; ").join(parts)

    def _shared(self, zone: table_pb2.Zone) -> Text:
        """Of a face-up stack, only the top card."""
        if zone.layout == table_pb2.ZONE_LAYOUT_STACK and len(zone.cards) > 1 and zone.cards[-1].code:
            return self._cards(zone.cards[-1:]) + plain(f", on {len(zone.cards) - 1} more", "dim")
        return self._cards(zone.cards)

    def _cards(self, cards: Sequence[cards_pb2.Card]) -> Text:
        parts = []
        for card in cards:
            if card.code:
                words = [self.names[card.played_by]] if card.HasField("played_by") else []
                words += [mark for mark in card.marks if mark != "shown"]
                face = Text(
                    self.face.card(CARDS_BY_CODE[card.code]), f"bold {COLOURS[decode_suit(card.suit)]}"
                )
                parts.append(Text.assemble(face, plain(f" ({', '.join(words)})" if words else "", "dim")))
        for suit, backs in groupby(sorted(card.suit for card in cards if not card.code)):
            what = self.face.suits[decode_suit(suit)] if suit else "face down"
            parts.append(Text(f"{len(list(backs))} {what}", COLOURS[decode_suit(suit)] if suit else ""))
        return Text(", ").join(parts)

    def _hand(self, view: table_pb2.View, zone: table_pb2.Zone) -> Table:
        """By suit and rank, unless the order matters. The cards that can move stand out."""
        hand = Table.grid(padding=(0, 2))
        label = plain(f"your {zone.id.partition('/')[0].replace('_', ' ')}", "bold")
        playable = {code for choice in view.choices for code in choice.cards}
        if (
            zone.layout == table_pb2.ZONE_LAYOUT_ROW
            or not all(card.code for card in zone.cards)
            or (len(zone.cards) < 7 and not playable and not view.card_order)
        ):
            hand.add_row(label, self._cards(zone.cards))
            return hand
        order = [
            code
            for note in view.notes
            if note.name == "ranks"
            for arg in note.phrase.arguments
            for code in arg.ranks.codes
        ]

        first = list(view.card_order)

        def place(card: cards_pb2.Card) -> tuple[int, int]:
            if card.code in first:
                return -100, first.index(card.code)
            if card.suit >= cards_pb2.SUIT_TAROTS:
                return -card.suit, -int(card.rank)
            return -card.suit, order.index(card.rank) if card.rank in order else 20 - RANKS_BY_CODE[card.rank]

        if first:  # which may mix the suits
            hand.add_row(label, self._cards(sorted(zone.cards, key=place)))
            return hand
        for suit, cards in groupby(sorted(zone.cards, key=place), key=lambda card: decode_suit(card.suit)):
            styles = {True: f"bold {COLOURS[suit]}", False: "dim"}
            faces = [
                Text(self.face.short(CARDS_BY_CODE[card.code]), styles[not playable or card.code in playable])
                for card in cards
            ]
            hand.add_row(label, Text(self.face.suits[suit], COLOURS[suit]), Text(" ").join(faces))
            label = Text()
        return hand

    def choices(self, view: table_pb2.View) -> None:
        """The prompt and the legal moves, with the cards of one verb on one line."""
        self.console.print(plain(f"Your turn: {view.prompt.text} ({view.prompt.rule})", "bold"))
        moves: dict[str, list[str]] = {}
        for choice in view.choices:
            words = choice.text.split()
            for place, word in enumerate(words):
                if word in choice.cards or word in choice.targets:
                    words[place] = self.face.card(CARDS_BY_CODE[word])
            if choice.suit:
                words[words.index("CDHS"[decode_suit(choice.suit)])] = self.face.suits[
                    decode_suit(choice.suit)
                ]
            words += [f"{choice.amount.min}…{choice.amount.max}"] if choice.HasField("amount") else []
            moves.setdefault(words[0], []).append(" ".join(words[1:]))
        lines = Table.grid(padding=(0, 1))
        for verb, rests in moves.items():
            lines.add_row(" ", plain(verb, "bold"), plain(" | ".join(rests)))
        self.console.print(lines, width=min(WIDTH, self.console.width))


def _indented(text: Text) -> Padding:
    return Padding(text, (0, 0, 0, 2), expand=False)


def _why(text: str, rule: str) -> Padding:
    return _indented(Text.assemble(plain(text), plain(f" ({rule})" if rule else "", "dim")))
