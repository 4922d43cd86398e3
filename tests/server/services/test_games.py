from cardhall.engines.registry import all_games


async def test_the_games_come_in_pages(either):
    first = await either.ListGames(pageSize=10)
    rest = await either.ListGames(pageToken=first["nextPageToken"])
    assert [game["id"] for game in first["games"] + rest["games"]] == list(all_games())
    assert "nextPageToken" not in rest
    assert "random" in first["bots"]


async def test_a_game_is_described_well_enough_for_a_form(api):
    games = {game["id"]: game for game in (await api.ListGames())["games"]}
    assert (games["libera"]["seatCounts"], games["libera"]["defaultSeatCount"]) == ([3, 4], 3)
    options = {option["name"]: option for game in ("scarto", "ajnc") for option in games[game]["options"]}
    assert {key: options["chips"][key] for key in ("type", "defaultValue", "min", "max")} == {
        "type": "OPTION_TYPE_NUMBER",
        "defaultValue": 100,
        "min": 1,
        "max": 10_000,
    }
    assert (options["fool"]["words"], options["fool"]["defaultValue"]) == (["excuse", "top_trump"], "excuse")
    assert (options["angel_high"]["defaultValue"], options["angel_high"]["about"]["rule"]) == (False, "T1")
    assert options["first_dealer"]["min"] == 0


async def test_a_form_filled_with_its_defaults_and_bounds_is_accepted(api):
    token = await api.guest()
    for game in (await api.ListGames())["games"]:
        for bound in ("defaultValue", "min", "max"):
            options = {
                option["name"]: option[bound]
                for option in game["options"]
                if bound in option
                and option["type"] in ("OPTION_TYPE_NUMBER", "OPTION_TYPE_FLAG", "OPTION_TYPE_WORD")
            }
            table = await api.table(token, game["id"], [""] * game["seatCounts"][-1], options=options)
            assert options.items() <= (await api.view(token, table))["table"]["options"].items()


async def test_rulebooks_and_the_catalogue_need_no_token(either):
    rulebook = await either.GetRulebook(game="Tarocchi")
    assert "**T10**" in rulebook["markdown"]
    assert "C6" in rulebook["commonMarkdown"]
    sentences = {sentence.pop("key"): sentence for sentence in (await either.GetCatalogue())["sentences"]}
    assert sentences["move.play"] == {
        "text": "{seat} plays {card}",
        "arguments": {"seat": "seat", "card": "card"},
    }
    assert "zone.seat.scart" in sentences
