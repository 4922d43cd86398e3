"""The English names of a game's parts. What a game does not name itself is named after its identifier."""

import re
from typing import Final, NamedTuple

from cardhall.engines.bots.levels import DESCRIPTIONS
from cardhall.engines.rulebooks import how_to_play_of
from cardhall.engines.rules.game import Game
from cardhall.engines.rules.moves import FOUL_FORM, Form, MoveHelp
from cardhall.engines.rules.options import Option
from cardhall.engines.rules.zones import ZoneKind
from cardhall.engines.text.language import Language, Text
from cardhall.engines.text.phrases import Sentence

_BLOCK_START: Final = re.compile(r"^(?: *(?:[-*+]|\d+\.|#+) +)|\n\n+", re.MULTILINE)


class Button(NamedTuple):
    """A form of move that a player can choose, with all its words."""

    form: Form
    verb: Text
    rest: Text
    about: Sentence | None
    high_stakes: bool


def name_of(game: Game) -> Text:
    return Text("game name", game.name)


def about_of(game: Game) -> Text:
    return Text("game about", game.about)


def bot_texts(bot: str) -> tuple[Text, Text]:
    """Its name, and a line about it."""
    name, about = DESCRIPTIONS[bot]
    return Text("bot name", name), Text("bot about", about)


def zone_label(kind: ZoneKind) -> Text:
    return Text("zone", _plain(kind.name))


def option_label(option: Option) -> Text:
    return Text("option", option.label or _plain(option.name))


def word_labels(option: Option) -> dict[str, Text]:
    given = dict(zip(option.words, option.word_labels, strict=False))
    return {word: Text(f"option {option.name}", given.get(word) or _plain(word)) for word in option.words}


def buttons_of(game: Game) -> list[Button]:
    """The first form of a verb gives the label of all its forms."""
    verbs: dict[str, Text] = {}
    buttons: list[Button] = []
    for form in game.moves:
        if form is not FOUL_FORM:
            given, context = game.move_help.get(form.pattern, MoveHelp()), f"button {form.sentence.key}"
            verb = verbs.setdefault(form.verb, Text(context, given.verb or _plain(form.verb)))
            rest = Text(context, _default_rest(form) if given.rest is None else given.rest)
            buttons.append(Button(form, verb, rest, given.about, given.high_stakes))
    return buttons


def how_to_play_texts(game: Game) -> list[Text]:
    """Each paragraph, heading and item of a list."""
    return [_as_text(block) for block in _BLOCK_START.split(how_to_play_of(game)) if block.strip()]


def how_to_play_in(game: Game, language: Language) -> str:
    markdown = how_to_play_of(game)
    starts = ["", *_BLOCK_START.findall(markdown)]
    parts: list[str] = []
    for start, block in zip(starts, _BLOCK_START.split(markdown), strict=True):
        text = _as_text(block)
        translated = language.translate(text)
        parts += [start, block if translated == text.english else translated + block[len(block.rstrip()) :]]
    return "".join(parts)


def _as_text(block: str) -> Text:
    return Text("how to play", " ".join(block.split()))


def _plain(identifier: str) -> str:
    return identifier.replace("_", " ").capitalize()


def slot_names(form: Form) -> list[str]:
    """What a label calls the value of each slot in the form's pattern."""
    renamed = {("cards", "CARD"): "card", ("seat", "SEAT"): "other"}
    return [renamed.get(slot, slot[0]) for slot in form.slots.items()]


def _default_rest(form: Form) -> str:
    names, words = iter(slot_names(form)), form.pattern.split()[1:]
    slots = form.slots.values()
    return " ".join([f"{{{next(names)}}}" if word in slots else word.replace("_", " ") for word in words])
