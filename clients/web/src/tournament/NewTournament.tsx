import { Admission, Entrants, Format } from "@cardhall/client";
import { useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { gameOf, hall } from "../api/hall";
import { useAction } from "../api/hooks";
import { OptionFields, type Rules, SeatCount } from "../lobby/OptionFields";
import { Checkbox, Form, Select, TextField } from "../page/controls";
import { go, link } from "../page/route";
import { useTitle } from "../page/title";

export const FORMATS: [Format, string][] = [
  [Format.SWISS, "Swiss"],
  [Format.ROUND_ROBIN, "Round robin"],
  [Format.KNOCKOUT, "Knockout"],
  [Format.GAUNTLET, "Gauntlet"],
];

function counts(least: number, most: number): [number, string][] {
  return Array.from({ length: most - least + 1 }, (_, step) => [least + step, String(least + step)]);
}

export function NewTournament() {
  const [game, setGame] = useState(hall.games[0]!);
  const [rules, setRules] = useState<Rules>({ seats: game.defaultSeatCount, options: {} });
  const [name, setName] = useState("Club evening");
  const [format, setFormat] = useState(Format.SWISS);
  const [rounds, setRounds] = useState(0);
  const [bots, setBots] = useState(0);
  const [pairs, setPairs] = useState(false);
  const [approval, setApproval] = useState(false);
  const { run, busy } = useAction();
  const hasPartners = game.partners && rules.seats === 4;
  useTitle("Host a club evening");
  const pick = (id: string) => {
    setGame(gameOf(id));
    setRules({ seats: gameOf(id).defaultSeatCount, options: {} });
  };
  const host = async () => {
    const { tournament } = await tournaments.createTournament({
      settings: {
        ...{ name, format, rounds, ...rules },
        game: game.id,
        club: true,
        entrants: pairs && hasPartners ? Entrants.PAIRS : Entrants.ALONE,
        admission: approval ? Admission.APPROVAL : Admission.OPEN,
      },
      bots: Array<string>(bots).fill("search"),
    });
    go(link("tournament", tournament!.id));
  };
  return (
    <main class="page narrow">
      <h1>Host a club evening</h1>
      <p class="lead">You direct it. Players enter by a link, and are led to their table in each round.</p>
      <Form class="box stack" onSubmit={() => run(host)}>
        <TextField label="Name" value={name} onChange={setName} />
        <div class="fields">
          <Select
            label="Game"
            value={game.id}
            options={hall.games.map((each) => [each.id, each.name])}
            onChange={pick}
          />
          <SeatCount game={game} rules={rules} onChange={setRules} />
          <Select label="Format" value={format} options={FORMATS} onChange={setFormat} />
          <Select
            label="Rounds"
            value={rounds}
            options={[[0, "As needed"], ...counts(1, 12)]}
            onChange={setRounds}
          />
          <Select label="Bots that enter" value={bots} options={counts(0, 8)} onChange={setBots} />
        </div>
        {hasPartners && <Checkbox label="Players enter as pairs" value={pairs} onChange={setPairs} />}
        <Checkbox label="I approve each entry" value={approval} onChange={setApproval} />
        <OptionFields game={game} rules={rules} onChange={setRules} />
        <button class="primary" disabled={busy}>
          Open the entries
        </button>
      </Form>
    </main>
  );
}
