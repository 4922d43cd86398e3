import subprocess
import sys
from pathlib import Path

import pytest

from cardhall.engines.cards.faces import FACES
from cardhall.engines.cards.notation import read_cards
from cardhall.engines.cards.values import HEARTS, NONE, PACK_78
from cardhall.engines.games import BUILT_IN
from cardhall.engines.languages.checking import faults_in_file, faults_in_words
from cardhall.engines.languages.labels import buttons_of, how_to_play_in
from cardhall.engines.languages.loading import TRANSLATED, face_in, find_language
from cardhall.engines.languages.po_files import Wanted, read_translations, update_file
from cardhall.engines.rulebooks import rules_of
from cardhall.engines.text.english import Speaker
from cardhall.engines.text.language import ENGLISH, Text, text_of
from cardhall.engines.text.phrases import CATALOGUE

SCRIPT = Path(__file__).parents[3] / "scripts" / "update-translations"


def say(language, key, *values, face="french", names=("Ana", "Bo")):
    return Speaker(names, face_in(FACES[face], find_language(language))).say(CATALOGUE[key](*values))


def test_every_text_has_a_translation_with_its_arguments_and_plural_forms():
    run = subprocess.run([sys.executable, SCRIPT, "--check"], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_sentence_that_begins_with_its_seat_does_so_in_every_language(code):
    language = find_language(code)
    assert [
        sentence.key
        for sentence in CATALOGUE.values()
        for wording in language.wordings(text_of(sentence)).values()
        if sentence.text.startswith("{seat} ") and not wording.startswith("{seat} ")
    ] == []


def test_a_language_is_found_in_any_spelling_and_any_other_is_english():
    tags = ["it", " IT ", "it-IT", "hr_HR", "hr-Latn-HR", "", "en-GB", "de", "ita", "../it", "x" * 10_000]
    assert [find_language(tag).code for tag in tags] == ["it"] * 3 + ["hr"] * 2 + ["en"] * 6


def test_croatian_has_three_plural_forms():
    told = [say("hr", "libera.counted", 0, points) for points in (1, 3, 5, 11, 12, 21, 22)]
    assert [text.split()[3] for text in told] == ["bod", "boda", "bodova", "bodova", "bodova", "bod", "boda"]


def test_cards_seats_and_lists_are_named_in_the_language():
    queen, tarot, fool = read_cards("QH T21 FOOL")
    assert [say("it", "move.play", 0, queen, face=face) for face in FACES] == [
        f"Ana gioca {card}"
        for card in (
            "donna di cuori",
            "donna di coppe",
            "donna di rose",
            "Grande 2 di Rosa",
            "donna di Fuoco",
        )
    ]
    assert (
        say("hr", "subrosa.shows", 2, (queen, tarot, fool)) == "mjesto 2 pokazuje herc dama, tarok 21, Luda"
    )
    assert say("hr", "move.lay_away", 1, NONE) == "Bo odlaže kartu"
    assert say("it", "ending.played_out", (0, 1)) == "l'incontro va a Ana e Bo"
    assert say("it", "rose.higher", HEARTS, face="italian") == "una carta di coppe di valore più alto"
    assert say("", "move.play", 2, queen) == "seat 2 plays QH"
    for face in FACES.values():
        for code in TRANSLATED:
            assert len(set(map(face_in(face, find_language(code)).card, PACK_78))) == 78


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.id)
def test_a_game_explains_itself_and_each_of_its_moves(game):
    assert faults_in_words(game) == []
    english, rules = how_to_play_in(game, ENGLISH).splitlines(), rules_of(game)
    assert 9 <= len(english) <= 11
    for code in TRANSLATED:
        lines = how_to_play_in(game, find_language(code)).splitlines()
        assert all(line.startswith("- ") and line != same for line, same in zip(lines, english, strict=True))
    assert all(f"**{button.about.rule}" in rules for button in buttons_of(game))
    shared = sum(other.rulebook == game.rulebook for other in BUILT_IN) > 1
    assert f"\n## {game.section}\n" in rules if shared else not game.section


def test_an_update_keeps_what_was_translated_and_the_check_finds_each_kind_of_fault(tmp_path):
    path = tmp_path / "hr.po"
    texts = {key: Text(f"game.{key}", f"{{n}} {key}") for key in "abcdefgh"}
    update_file(path, "hr", [Wanted(text, "n" if key in "ef" else "") for key, text in texts.items()])
    content = path.read_text()
    for key, translation in {"a": "{n} A", "b": "{m} B", "c": "{n C", "d": "{n} D", "g": "{n} G"}.items():
        content = content.replace(f'{key}"\nmsgstr ""', f'{key}"\nmsgstr "{translation}"')
    path.write_text(content.replace('msgstr[0] ""', 'msgstr[0] "{n} one"', 1))
    texts["d"] = Text("game.d", "{n} reworded")
    del texts["g"]
    wanted = [Wanted(text, "n" if key in "ef" else "") for key, text in texts.items()]
    update_file(path, "hr", wanted)
    assert read_translations(path, "hr").sound == {texts["a"]: {"other": "{n} A"}}
    assert faults_in_file(path, "hr", [*wanted, Wanted(texts["a"], "n"), Wanted(Text("game.i", "i"))]) == [
        "hr.po: game.b: '{n} b' has other arguments than the English",
        "hr.po: game.c: '{n} c' has a stray brace",
        "hr.po: game.d: '{n} reworded' is marked fuzzy",
        "hr.po: game.e: '{n} e' lacks a plural form",
        "hr.po: game.f: '{n} f' is not translated",
        "hr.po: game.h: '{n} h' is not translated",
        "hr.po: game.a: '{n} a' has no plural forms",
        "hr.po: game.i: 'i' is missing",
    ]
