import re
from pathlib import Path

from cardhall.client import Client
from cardhall.engines.bots import BOTS
from tests.engines.test_plugins import cardhall
from tests.support.api import METHODS, GrpcApi, events_of, refused
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.plugins import HEARTS, install_plugin, write_plugin

GUIDE = Path(__file__).parents[3] / "docs" / "languages.md"


async def games_in(api, language=""):
    return {game["id"]: game for game in (await api.ListGames(language=language))["games"]}


def form(game, verb, **rest):
    return next(each for each in game["forms"] if each["verb"] == verb and rest.items() <= each.items())


def test_every_request_for_sentences_takes_a_language():
    fields = [method.input_type.fields_by_name for method in METHODS.values()]
    assert {"language" in each for each in fields if "sentences" in each} == {True}


async def test_games_bots_and_moves_are_described_in_the_language(api):
    english, croatian = await games_in(api), await games_in(api, "hr_HR")
    assert await games_in(api, "de") == english
    assert (english["rose"]["name"], croatian["rose"]["name"]) == ("Rose", "Ružička")
    opening = form(english["rose"], "open")
    assert (opening["highStakes"], opening["about"]["rule"]) == (True, "R9")
    assert "loses 30 points" in opening["about"]["text"]
    assert "gubi 30 bodova" in form(croatian["rose"], "open")["about"]["text"]
    assert "highStakes" not in form(english["rose"], "play")
    assert "lose 45" in form(english["subrosa"], "title", kind="rainbow", tail="short")["about"]["text"]
    bet = form(english["baccarat"], "bet")
    assert (bet["verbLabel"], bet["restLabel"]) == ("Bet", "{amount} on {other}")
    fool = next(option for option in croatian["scarto"]["options"] if option["name"] == "fool")
    assert (fool["label"], fool["wordLabels"]["top_trump"]) == ("Luda", "Najjači adut")
    assert {zone["name"]: zone["label"] for zone in croatian["ajnc"]["zones"]}["cap"] == "Kapa"
    listed = await api.ListGames(language="IT", pageSize=1)
    assert [bot["id"] for bot in listed["botKinds"]] == list(BOTS)
    assert (listed["botKinds"][-1]["name"], listed["languages"]) == ("Bot forte", ["en", "hr", "it"])
    rulebook = await api.GetRulebook(game="ajnc", language="it")
    assert rulebook["section"] == "Ajnc" and rulebook["howToPlay"].startswith("- Avvicinati a 21")


async def test_the_catalogue_has_the_same_keys_in_each_language_and_plural_forms(either):
    english, croatian = await either.GetCatalogue(), await either.GetCatalogue(language="hr")
    assert (english["language"], croatian["language"]) == ("en", "hr")
    sentences = {sentence["key"]: sentence for sentence in croatian["sentences"]}
    assert list(sentences) == [sentence["key"] for sentence in english["sentences"]]
    assert [each for each in english["sentences"] if each["text"] == sentences[each["key"]]["text"]] == []
    assert not any("pluralTexts" in sentence for sentence in english["sentences"])
    assert sentences["chat.good_luck"]["text"] == "Sretno!"
    bank = sentences["banking.bank_holds"]
    assert (bank["pluralArgument"], bank["text"]) == ("amount", bank["pluralTexts"]["other"])
    assert bank["pluralTexts"] == {
        "one": "u banci je {amount} žeton",
        "few": "u banci su {amount} žetona",
        "other": "u banci je {amount} žetona",
    }


async def test_each_caller_gets_one_table_in_their_own_language(node, api):
    table, tokens = await api.seated("karnoeffel", [""] * 4, options={"max_deals": 1})
    italian = {"sentences": True, "language": "it"}
    assert (await api.view(tokens[0], table, **italian))["prompt"]["text"] == "aprire la presa"
    assert "text" not in (await api.view(tokens[0], table, language="it"))["prompt"]
    refusal = await refused(api.PlayMove(tokens[0], tableId=table, turn=1, move="play 2H", **italian))
    assert refusal.message == "C7: non hai in mano 2 di cuori"
    async with Client(node.address, tokens[0], sentences=True, language="hr") as client:
        assert (await client.get_view(table)).prompt.text == "otvoriti štih"
        assert (await client.get_rulebook("rose")).how_to_play.startswith("- Igra se učetvero")
        assert "Ružička" in [game.name for game in await client.list_games()]
    cursor = (await api.first(HOST_KEY, table))["cursor"]
    while await api.step(table, tokens):
        pass
    for language, verb in {"": " plays ", "it": " gioca ", "hr": " igra "}.items():
        updates = await api.to_the_end(HOST_KEY, table, cursor=cursor, sentences=True, language=language)
        assert events_of(updates)[0]["phrase"]["text"].startswith(f"P0{verb}")
    (row,) = (await api.ListSheetRows(tokens[0], tableId=table, **italian))["rows"]
    assert row["items"][0]["why"]["text"] == "la prima coppia a fare tre prese"
    source = {"record": (await api.GetRecord(tokens[0], tableId=table))["record"]}
    positions = (await api.ListPositions(tokens[0], source=source, **italian))["positions"]
    assert positions[-1]["view"]["table"]["result"]["summary"]["text"].startswith("l'incontro va a P")


async def test_a_plugin_brings_translations_and_what_is_broken_or_missing_stays_english(tmp_path):
    code = re.search(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    source, site = write_plugin(tmp_path / "home_hearts", {"game": code}), tmp_path / "site"
    (source / "home_hearts" / "how-to-play.md").write_text("Avoid\nthe hearts.\n\n- Follow suit.\n")
    install_plugin(HEARTS, site)
    environment, locales = install_plugin(source, site), site / "home_hearts" / "locales"
    assert cardhall(environment, "words", "home-hearts", locales).returncode == 0
    italian = (locales / "it.po").read_text()
    assert "hearts.moon" in italian and "move.play" not in italian
    for english, translation in {
        "Pass on": "Cedi",
        "Avoid the hearts.": "Evita i cuori.",
        "{seat} passes {card}": "{seat} passa {card}",
        "pass a card to {seat} ({left} to go)": "passare una carta a {posto}",
    }.items():
        italian = italian.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{translation}"')
    (locales / "it.po").write_text(italian + '\nmsgctxt "prompt.lead"\nmsgid "lead a card"\nmsgstr "mio"\n')
    (locales / "hr.po").write_bytes(b"\xff not a catalogue")
    run = cardhall(environment, "check", "home-hearts", "--matches", 1)
    assert run.returncode == 1 and "  hr.po cannot be read" in run.stdout
    assert "hearts.pass: 'pass a card to {seat} ({left} to go)' has other arguments" in run.stdout
    assert "it.po: hearts.moon: '{seat} shot the moon' is not translated" in run.stdout

    with NodeProcess(tmp_path, env={"PYTHONPATH": environment["PYTHONPATH"]}) as node:
        async with GrpcApi(node) as api:
            games = await games_in(api, "it")
            assert [each["verbLabel"] for each in games["home-hearts"]["forms"]] == ["Cedi", "Gioca"]
            passing = games["hearts"]["forms"][0]
            assert (passing["verbLabel"], passing["restLabel"]) == ("Pass", "{card}")
            assert games["hearts"]["zones"][-1]["label"] == "Cards passed"
            assert "howToPlay" not in await api.GetRulebook(game="hearts", language="it")
            rulebook = await api.GetRulebook(game="home-hearts", language="it")
            assert rulebook["howToPlay"] == "Evita i cuori.\n\n- Follow suit.\n"
            table, tokens = await api.seated("home-hearts", [""] * 4)
            await api.step(table, tokens)
            for language, passed in {"it": "P0 passa una carta", "hr": "P0 passes kartu"}.items():
                update = await api.first(tokens[1], table, sentences=True, language=language)
                assert passed in [event["phrase"]["text"] for event in update["events"]]
                assert update["view"]["prompt"]["text"] == "pass a card to P1 (2 to go)"
            catalogue = (await api.GetCatalogue(language="it"))["sentences"]
            assert {each["key"]: each["text"] for each in catalogue}["prompt.lead"] == "aprire la presa"
