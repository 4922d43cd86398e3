import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { type Game, Visibility } from "@cardhall/client";
import { useState } from "preact/hooks";
import { tables } from "../api/clients";
import { hall } from "../api/hall";
import { useAction } from "../api/hooks";
import { sitDown } from "../api/seating";
import { Checkbox, Select } from "../page/controls";
import { DeadEnd } from "../page/messages";
import { paced } from "../page/preferences";
import { useTitle } from "../page/title";
import { Rulebook } from "../table/Rulebook";
import { Leaderboard } from "./Leaderboard";
import { OptionFields, type Rules, SeatCount } from "./OptionFields";
import { QuickMatch } from "./QuickMatch";
import { CLOCKS } from "./terms";

const BOT_PACE_MS = 700;

export function GamePage({ id }: { id: string }) {
  const game = hall.games.find((each) => each.id === id.toLowerCase());
  useTitle(game?.name ?? "No such game");
  if (!game)
    return <DeadEnd title="There is no such game">The lobby lists the games of this server.</DeadEnd>;
  return (
    <main class="page">
      <h1>{game.name}</h1>
      <p class="lead">{game.about}</p>
      <div class="columns even">
        <div class="stack">
          <NewTable game={game} />
          <Leaderboard game={game.id} />
        </div>
        <section class="box rules" aria-label="Rules">
          <Rulebook game={game.id} />
        </section>
      </div>
    </main>
  );
}

function NewTable({ game }: { game: Game }) {
  const [rules, setRules] = useState<Rules>({ seats: game.defaultSeatCount, options: {} });
  const [bot, setBot] = useState(hall.bots.find((name) => name === "search") ?? hall.bots[0] ?? "");
  const [clockName, setClockName] = useState("No clock");
  const [rated, setRated] = useState(false);
  const [listed, setListed] = useState(false);
  const [seeking, setSeeking] = useState(false);
  const { run, busy } = useAction();
  const terms = { game: game.id, options: rules.options, clock: CLOCKS[clockName] };
  const open = async (withBots: boolean) => {
    const { table, invitationCode } = await tables.createTable({
      ...terms,
      seats: Array.from({ length: rules.seats }, (_, seat) => (withBots && seat > 0 ? { bot } : {})),
      botPace: durationFromMs(Math.round(paced(BOT_PACE_MS))),
      hints: withBots,
      rated: rated && !withBots,
      visibility: listed ? Visibility.PUBLIC : withBots ? Visibility.UNLISTED : Visibility.PRIVATE,
    });
    await sitDown(table!, invitationCode, 0);
  };
  return (
    <section class="box stack" aria-label="A new table">
      <div class="buttons starts">
        <button class="primary" disabled={busy} onClick={() => run(() => open(true))}>
          Play against bots
        </button>
        <button disabled={busy} onClick={() => run(() => open(false))}>
          Invite friends
        </button>
        <button onClick={() => setSeeking(true)}>Quick match</button>
      </div>
      <div class="fields">
        <SeatCount game={game} rules={rules} onChange={setRules} />
        <Select label="Bots" value={bot} options={hall.bots.map((name) => [name, name])} onChange={setBot} />
        <Select
          label="Clock"
          value={clockName}
          options={Object.keys(CLOCKS).map((name) => [name, name])}
          onChange={setClockName}
        />
      </div>
      <div class="fields">
        <Checkbox label="Rated, among people" value={rated} onChange={setRated} />
        <Checkbox label="Listed in the lobby" value={listed} onChange={setListed} />
      </div>
      <OptionFields game={game} rules={rules} onChange={setRules} />
      {seeking && (
        <QuickMatch wish={{ ...terms, seats: rules.seats, rated }} onClose={() => setSeeking(false)} />
      )}
    </section>
  );
}
