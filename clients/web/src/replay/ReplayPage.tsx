import { useEffect, useState } from "preact/hooks";
import { hasReason } from "../api/errors";
import { gameOf } from "../api/hall";
import { useAnswer } from "../api/hooks";
import { Checkbox, Select } from "../page/controls";
import { Pending } from "../page/messages";
import { amend, link, wholeLink } from "../page/route";
import { useTitle } from "../page/title";
import { DealEnd } from "../table/DealScore";
import { Felt } from "../table/Felt";
import { Hand } from "../table/Hand";
import { MatchEnd } from "../table/MatchEnd";
import { Room } from "../table/Room";
import { Prompt } from "../table/Prompt";
import { hasTricks } from "../table/zones";
import { t, tIn } from "../words/language";
import { seatNames } from "../words/text";
import { verdictOn } from "./checks";
import { load, type Loaded } from "./loading";
import { RecordPanel, VerdictBadge } from "./RecordPanel";
import { opening, Stepper } from "./Stepper";
import { type Stop, usePosition, type Viewpoint } from "./usePositions";
import "../styles/club.css";

interface Props {
  id: string;
  query: URLSearchParams;
}

function numberIn(query: URLSearchParams, name: string): number | undefined {
  return /^\d{1,6}$/.test(query.get(name) ?? "") ? Number(query.get(name)) : undefined;
}

function useAddress(address: string): void {
  useEffect(() => {
    try {
      amend(address);
    } catch {
      // A browser may refuse so many changes, as when an arrow key is held down.
    }
  }, [address]);
}

export function ReplayPage({ id, query }: Props) {
  const { value, error } = useAnswer(async () => ({ id, query, loaded: await load(id, query) }), [query]);
  useTitle(t("Replay"));
  return value && !error ? <Replay key={value.query} {...value} /> : <Pending error={error} />;
}

function Replay({ id, query, loaded }: Props & { loaded: Loaded }) {
  const [wanted, seek] = useState<Stop>({
    move: numberIn(query, "move") ?? 0,
    atScore: query.get("at") === "score",
  });
  const [eyes, setEyes] = useState<Viewpoint>({
    seat: numberIn(query, "seat"),
    allOpen: query.get("cards") === "open" || !(query.has("seat") || query.has("cards")),
  });
  const { value: step, error } = usePosition(loaded.source, eyes, wanted);
  const verdict = useAnswer(() => verdictOn(loaded), []);
  const at = step ?? wanted;
  const position = {
    move: String(at.move),
    at: at.atScore ? "score" : "",
    seat: eyes.seat?.toString() ?? "",
    cards: eyes.allOpen ? "open" : "closed",
  };
  useAddress(link("replay", id, { ...Object.fromEntries(query), ...position }));
  const hasNoSuchSeat = hasReason(error, "BAD_SEAT");
  useEffect(() => {
    if (hasNoSuchSeat) setEyes({ ...eyes, seat: undefined });
  }, [hasNoSuchSeat]);
  if (!step || error) return <Pending error={!hasNoSuchSeat && error} />;

  const { frame, log } = step;
  const { view, ended } = frame;
  const table = view.table!;
  const game = gameOf(table.game);
  const url = wholeLink(link("replay", loaded.shared.id, { ...position, ...loaded.shared.query }));
  const record = <RecordPanel {...{ loaded, url, verdict }} game={game.id} />;
  const isOver = ended !== undefined || table.result !== undefined;
  return (
    <Room {...{ table, frame, log }} panels={[{ name: tIn("of a match", "Record"), content: record }]}>
      <Felt {...{ view, game, log }} lingers />
      {!(isOver && hasTricks(view)) && <Hand view={view} />}
      {ended && <DealEnd row={ended} table={table} onContinue={() => seek(opening(step.move))} />}
      {table.result && <MatchEnd view={view} />}
      <div class="replay-bar">
        <p>
          <b>{t("Move {move} of {moves}.", { move: step.move, moves: step.moves })}</b>{" "}
          <Prompt view={{ ...view, seat: undefined }} />
        </p>
        <Stepper step={step} seek={seek} />
        <div class="eyes">
          <Select
            label={tIn("whose view a replay shows", "As")}
            value={eyes.seat ?? -1}
            options={[[-1, t("Spectator")], ...seatNames(table).entries()]}
            onChange={(seat) => setEyes({ ...eyes, seat: seat < 0 ? undefined : seat })}
          />
          <Checkbox
            label={t("All cards open")}
            value={eyes.allOpen}
            onChange={(allOpen) => setEyes({ ...eyes, allOpen })}
          />
          {verdict.value && <VerdictBadge verdict={verdict.value} />}
        </div>
      </div>
    </Room>
  );
}
