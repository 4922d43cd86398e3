import { create } from "@bufbuild/protobuf";
import { type RecordSource, RecordSourceSchema } from "@cardhall/client";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { replays, tables } from "../api/clients";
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
import { Prompt } from "../table/Turn";
import { hasTricks } from "../table/zones";
import { seatNames } from "../words/text";
import { PACKED, unpack } from "./packing";
import { RecordPanel, verdictOf } from "./RecordPanel";
import { type Step, usePosition, type Viewpoint } from "./usePositions";

const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  id: string;
  query: URLSearchParams;
}

async function sourceOf({ id, query }: Props): Promise<RecordSource> {
  if (id === PACKED) {
    return create(RecordSourceSchema, {
      form: { case: "file", value: await unpack(query.get("record") ?? "") },
    });
  }
  const { record } = await tables.getRecord({ tableId: id, invitationCode: query.get("code") ?? "" });
  return create(RecordSourceSchema, { form: { case: "record", value: record! } });
}

function numberIn(query: URLSearchParams, name: string): number | undefined {
  return /^\d{1,6}$/.test(query.get(name) ?? "") ? Number(query.get(name)) : undefined;
}

export function ReplayPage(props: Props) {
  const { value, error } = useAnswer(
    async () => ({ ...props, source: await sourceOf(props) }),
    [props.query],
  );
  useTitle("Replay");
  return value && !error ? <Replay key={value.query} {...value} /> : <Pending error={error} />;
}

function Stepper({ step, seek }: { step: Step; seek: (move: number) => void }) {
  const { move, moves, dealStarts } = step;
  const button = (label: string, path: string, to: number) => (
    <button
      aria-label={label}
      title={label}
      aria-disabled={to < 0 || to > moves || to === move}
      onClick={() => seek(to)}
    >
      <svg viewBox="0 0 20 20" width={18} height={18} aria-hidden="true">
        <path d={path} fill="currentColor" />
      </svg>
    </button>
  );
  return (
    <div class="stepper">
      {button(
        "Previous deal",
        "M3 3h3v14H3ZM17 3v14L7 10Z",
        dealStarts.findLast((start) => start < move) ?? 0,
      )}
      {button("Previous move", "M14 3v14L4 10Z", move - 1)}
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={moves}
        value={move}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      {button("Next move", "M6 3v14l10-7Z", move + 1)}
      {button("Next deal", "M14 3h3v14h-3ZM3 3v14l10-7Z", dealStarts.find((start) => start > move) ?? moves)}
    </div>
  );
}

function Replay({ id, query, source }: Props & { source: RecordSource }) {
  const [wanted, setWanted] = useState(numberIn(query, "move") ?? 0);
  const [eyes, setEyes] = useState<Viewpoint>({
    seat: numberIn(query, "seat"),
    allOpen: query.get("cards") === "open" || !(query.has("seat") || query.has("cards")),
  });
  const [scoreReadAt, setScoreReadAt] = useState(-1);
  const { value: step, error } = usePosition(source, eyes, wanted);
  const check = useAnswer(() => replays.checkRecord({ source }), []).value;
  const here = link("replay", id, {
    ...Object.fromEntries(query),
    move: String(step?.move ?? wanted),
    seat: eyes.seat?.toString() ?? "",
    cards: eyes.allOpen ? "open" : "closed",
  });
  const clamped = (move: number) => Math.max(0, Math.min(step?.moves ?? 0, move));
  useEffect(() => amend(here), [here]);
  useLayoutEffect(() => {
    const onKey = ({ key, target }: KeyboardEvent) => {
      const by = (target as Element).closest("input, select, dialog") ? undefined : KEY_STEPS[key];
      if (by) setWanted((move) => clamped(clamped(move) + by));
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [step?.moves]);
  if (!step || error) return <Pending error={error} />;

  const frame = (scoreReadAt !== step.move && step.ending) || step.frame;
  const { view, ended } = frame;
  const table = view.table!;
  const game = gameOf(table.game);
  const verdict = check && verdictOf(check, source, id);
  const record = <RecordPanel source={source} name={game.id} url={wholeLink(here)} verdict={verdict} />;
  const isOver = ended !== undefined || table.result !== undefined;
  return (
    <Room {...{ table, frame }} log={step.log} panels={[{ name: "Record", content: record }]}>
      <Felt {...{ view, game }} log={step.log} lingers />
      {!(isOver && hasTricks(view)) && <Hand view={view} />}
      {ended && <DealEnd row={ended} table={table} onContinue={() => setScoreReadAt(step.move)} />}
      {table.result && <MatchEnd view={view} />}
      <div class="replay-bar">
        <p>
          <b>
            Move {step.move} of {step.moves}.
          </b>{" "}
          <Prompt view={{ ...view, seat: undefined }} />
        </p>
        <Stepper step={step} seek={(move) => setWanted(clamped(move))} />
        <div class="eyes">
          <Select
            label="As"
            value={eyes.seat ?? -1}
            options={[[-1, "Nobody"], ...seatNames(table).entries()]}
            onChange={(seat) => setEyes({ ...eyes, seat: seat < 0 ? undefined : seat })}
          />
          <Checkbox
            label="All cards open"
            value={eyes.allOpen}
            onChange={(allOpen) => setEyes({ ...eyes, allOpen })}
          />
          {verdict && (
            <span class={verdict.holds ? "badge good" : "badge"} title={verdict.text}>
              {verdict.holds ? "Shuffle verified" : "Not verified"}
            </span>
          )}
        </div>
      </div>
    </Room>
  );
}
