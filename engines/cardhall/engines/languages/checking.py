"""What needs a translation, and what is wrong with those that there are."""

import re
from collections.abc import Iterable
from importlib.resources.abc import Traversable

from cardhall.engines.bots.levels import DESCRIPTIONS
from cardhall.engines.cards.faces import FACES
from cardhall.engines.games import BUILT_IN as BUILT_IN_GAMES
from cardhall.engines.languages import labels
from cardhall.engines.languages.loading import BUILT_IN, TRANSLATED, po_file
from cardhall.engines.languages.po_files import Wanted, placeholders, read_translations
from cardhall.engines.registry import all_games
from cardhall.engines.rules.game import Game
from cardhall.engines.rules.zones import UNDEALT
from cardhall.engines.text import english
from cardhall.engines.text.card_names import texts_of_face
from cardhall.engines.text.language import Text, text_of
from cardhall.engines.text.phrases import CATALOGUE, Sentence


def wanted_by_cardhall() -> list[Wanted]:
    """For the built-in files. It takes all the catalogue, so first import the server, and no plugin."""
    texts = [text for game in BUILT_IN_GAMES for text in _labels_of(game)]
    texts += [text for bot in DESCRIPTIONS for text in labels.bot_texts(bot)]
    texts += [text for face in FACES.values() for text in texts_of_face(face)]
    texts += [english.SEAT, english.AND, english.A_CARD, english.CARDS]
    for game in BUILT_IN_GAMES:
        game.layout(game.seats[0])  # which puts its zones' names in the catalogue
    return _wanted(CATALOGUE.values(), texts)


def wanted_by_plugin(game: Game) -> list[Wanted]:
    """What it adds to the built-in texts, together with the games that share its folder of translations."""
    sharing = [each for each in all_games().values() if each.translations == game.translations != ""]
    games = [game, *sharing]
    wanted = _wanted(
        [sentence for each in games for sentence in _sentences_of(each)],
        [text for each in games for text in _labels_of(each)],
    )
    built_in = read_translations(po_file(BUILT_IN, TRANSLATED[0]), TRANSLATED[0]).sound
    return [each for each in wanted if each.text not in built_in]


def faults_in_file(file: Traversable, code: str, wanted: Iterable[Wanted]) -> list[str]:
    try:
        found = read_translations(file, code)
    except Exception as error:
        return [f"{file.name} cannot be read: {error}"]
    faults = dict(found.faults)
    for text, plural in wanted:
        if text not in found.sound:
            faults.setdefault(text, "is missing")
        elif plural and text not in found.plurals:
            faults[text] = "has no plural forms"
    return [f"{file.name}: {text.context}: {text.english!r} {fault}" for text, fault in faults.items()]


def faults_in_words(game: Game) -> list[str]:
    """In a game's how-to-play and help, and in the translations that it brings."""
    try:
        labels.how_to_play_texts(game)
        files = {code: po_file(game.translations, code) for code in TRANSLATED if game.translations}
    except (ImportError, OSError, ValueError) as error:
        return [f"a file that the game names cannot be read: {error}"]
    patterns = [form.pattern for form in game.moves]
    faults = [
        f"move_help names {name!r}, which is no form" for name in game.move_help if name not in patterns
    ]
    faults += [fault for button in labels.buttons_of(game) for fault in _faults_in_button(button)]
    present = {code: file for code, file in files.items() if file.is_file()}
    if files and not present:
        faults.append(
            f"{game.translations} holds none of {', '.join([file.name for file in files.values()])}"
        )
    for code, file in present.items():
        faults += faults_in_file(file, code, wanted_by_plugin(game))
    return faults


def _faults_in_button(button: labels.Button) -> list[str]:
    pattern, rest = button.form.pattern, button.rest.english
    slots = {(name, "", None) for name in labels.slot_names(button.form)}
    try:
        fits = placeholders(rest) <= slots
    except ValueError:
        fits = False
    faults = [] if fits else [f"the label {rest!r} names what {pattern!r} lacks"]
    if button.about is not None and button.about.arguments:
        faults.append(f"the help for {pattern!r} takes arguments")
    return faults


def _labels_of(game: Game) -> list[Text]:
    texts = [labels.name_of(game), labels.about_of(game), *labels.how_to_play_texts(game)]
    texts += [text for button in labels.buttons_of(game) for text in (button.verb, button.rest)]
    for option in game.all_options().values():
        texts += [labels.option_label(option), *labels.word_labels(option).values()]
    return texts + [labels.zone_label(kind) for kind in (UNDEALT, *game.zones)]


def _sentences_of(game: Game) -> list[Sentence]:
    """Those that its description holds, and those whose keys begin with its id or as its moves' keys do."""
    keys = [form.sentence.key for form in game.moves]
    prefixes = (f"{game.id}.", *[key.partition(".")[0] + "." for key in keys if not key.startswith("move.")])
    keys += [option.about.key for option in game.all_options().values()]
    keys += [button.about.key for button in labels.buttons_of(game) if button.about]
    keys += [zone.label.key for zone in game.layout(game.seats[0]).zones]
    return [sentence for key, sentence in CATALOGUE.items() if key in keys or key.startswith(prefixes)]


def _wanted(sentences: Iterable[Sentence], texts: Iterable[Text]) -> list[Wanted]:
    """Sentences by key, and then the rest by context. A label that is only placeholders needs nothing."""
    worded = [text for text in dict.fromkeys(texts) if re.sub(r"\{.*?\}", "", text.english).strip()]
    return [
        *sorted({Wanted(text_of(sentence), sentence.plural) for sentence in sentences}),
        *[Wanted(text) for text in sorted(worded, key=lambda text: text.context)],
    ]
