import { Admission, Entrants, Format } from "@cardhall/client";
import { useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { gameOf, hall } from "../api/hall";
import { useAction } from "../api/hooks";
import { OptionFields, type Rules, SeatCount } from "../lobby/OptionFields";
import { Checkbox, Form, Select, TextField } from "../page/controls";
import { go, link } from "../page/route";
import { useTitle } from "../page/title";
import { t, tIn } from "../words/language";
import { USUAL_BOT } from "./Direction";
import { FORMATS, hasPartners } from "./names";

const ABOUT_FORMATS: Partial<Record<Format, string>> = {
  [Format.SWISS]: t("In each round, entrants meet others with like points."),
  [Format.ROUND_ROBIN]: t("Everyone meets everyone."),
  [Format.KNOCKOUT]: t(
    "Only the winners go on to the next round. In a game with partners, they enter as pairs.",
  ),
  [Format.GAUNTLET]: t("The first entrant meets each of the others."),
};

function counts(least: number, most: number): [number, string][] {
  return Array.from({ length: most - least + 1 }, (_, step) => [least + step, String(least + step)]);
}

export function NewTournament() {
  const [game, setGame] = useState(hall.games[0]!);
  const [rules, setRules] = useState<Rules>({ seats: game.defaultSeatCount, options: {} });
  const [name, setName] = useState(t("Club evening"));
  const [format, setFormat] = useState(Format.SWISS);
  const [rounds, setRounds] = useState(0);
  const [bots, setBots] = useState(0);
  const [bot, setBot] = useState(USUAL_BOT);
  const [pairs, setPairs] = useState(false);
  const [approval, setApproval] = useState(false);
  const [listed, setListed] = useState(false);
  const { run, busy } = useAction();
  const partners = hasPartners({ game: game.id, seats: rules.seats });
  const isKnockout = format === Format.KNOCKOUT;
  useTitle(t("Host a club evening"));
  const pick = (id: string) => {
    setGame(gameOf(id));
    setRules({ seats: gameOf(id).defaultSeatCount, options: {} });
  };
  const host = async () => {
    const { tournament } = await tournaments.createTournament({
      settings: {
        ...{ name, format, listed, ...rules },
        game: game.id,
        club: true,
        rounds: isKnockout ? 0 : rounds,
        entrants: partners && (pairs || isKnockout) ? Entrants.PAIRS : Entrants.ALONE,
        admission: approval ? Admission.APPROVAL : Admission.OPEN,
      },
      bots: Array<string>(bots).fill(bot),
    });
    go(link("tournament", tournament!.id));
  };
  return (
    <main class="page narrow">
      <h1>{t("Host a club evening")}</h1>
      <p class="lead">
        {t("You direct it. Players enter by a link, and are led to their table in each round.")}
      </p>
      <Form class="box stack" onSubmit={() => run(host)}>
        <TextField label={tIn("of a tournament", "Name")} value={name} onChange={setName} />
        <div class="fields">
          <Select
            label={tIn("which card game", "Game")}
            value={game.id}
            options={hall.games.map((each) => [each.id, each.name])}
            onChange={pick}
          />
          <SeatCount game={game} rules={rules} onChange={setRules} />
          <Select label={t("Format")} value={format} options={FORMATS} onChange={setFormat} />
          {!isKnockout && (
            <Select
              label={t("Rounds")}
              value={rounds}
              options={[[0, t("As needed")], ...counts(1, 12)]}
              onChange={setRounds}
            />
          )}
          <Select label={t("Bots that enter")} value={bots} options={counts(0, 8)} onChange={setBots} />
          {bots > 0 && (
            <Select
              label={t("Kind of bot")}
              value={bot}
              options={hall.botKinds.map((kind) => [kind.id, kind.name])}
              onChange={setBot}
            />
          )}
        </div>
        <p class="quiet">{ABOUT_FORMATS[format]}</p>
        <div>
          {partners && !isKnockout && (
            <Checkbox label={t("Players enter as pairs")} value={pairs} onChange={setPairs} />
          )}
          <Checkbox label={t("I approve each entry")} value={approval} onChange={setApproval} />
          <Checkbox label={t("Listed in the lobby")} value={listed} onChange={setListed} />
        </div>
        <OptionFields game={game} rules={rules} onChange={setRules} />
        <button class="primary" disabled={busy}>
          {t("Open the entries")}
        </button>
      </Form>
    </main>
  );
}
