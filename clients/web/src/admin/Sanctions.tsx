import { type PlayerDetails, type Sanction, Scope } from "@cardhall/client";
import { useState } from "preact/hooks";
import { Select, TextField } from "../page/controls";
import { Act } from "./parts";
import { chat, host, may } from "./session";
import { timeOf } from "./words";

const DAY = 86_400;
const DURATIONS = [
  [3600, "An hour"],
  [DAY, "A day"],
  [7 * DAY, "A week"],
  [30 * DAY, "30 days"],
  [0, "Until it is lifted"],
] as const;
const KINDS = {
  ban: { verb: "Ban", call: host.banPlayer, effect: "They are shut out, and forfeit their live matches." },
  silence: { verb: "Silence", call: chat.silencePlayer, effect: "They can play, but say nothing." },
};
type Kind = keyof typeof KINDS;

export function Standing({ player: { ban, silence, deleted } }: { player: PlayerDetails }) {
  return (
    <span class="buttons">
      {ban && <span class="badge bad">Banned</span>}
      {silence && <span class="badge due">Silenced</span>}
      {deleted && <span class="badge">Deleted</span>}
    </span>
  );
}

export function Terms({ sanction }: { sanction?: Sanction }) {
  if (!sanction) return <>None</>;
  return (
    <>
      Until {sanction.endTime ? timeOf(sanction.endTime) : "it is lifted"}
      {sanction.reason && [": ", <bdi>{sanction.reason}</bdi>]}
    </>
  );
}

interface Props {
  kind: Kind;
  player: PlayerDetails;
  /** What else to do once it is stored. */
  then?: (reason: string) => Promise<unknown>;
}

export function Impose({ kind, player, then }: Props) {
  const { verb, call, effect } = KINDS[kind];
  const [reason, setReason] = useState("");
  const [seconds, setSeconds] = useState<number>(DAY);
  if (!may(Scope.MODERATION)) return null;
  const impose = async () => {
    await call({ playerId: player.id, reason, duration: { seconds: BigInt(seconds) } });
    await then?.(reason);
  };
  return (
    <Act label={verb} question={`${verb} ${player.name}?`} danger act={impose}>
      <p>{effect}</p>
      {player[kind] && (
        <p class="hint">
          This replaces their present {kind}. <Terms sanction={player[kind]} />
        </p>
      )}
      <TextField label="Reason, which they will see" maxLength={500} value={reason} onChange={setReason} />
      <Select label="For" value={seconds} options={DURATIONS} onChange={setSeconds} />
    </Act>
  );
}

export function Lift({ kind, player }: Props) {
  if (!player[kind] || !may(Scope.MODERATION)) return null;
  return (
    <Act
      label={`Lift the ${kind}`}
      question={`Lift the ${kind} of ${player.name}?`}
      act={() => KINDS[kind].call({ playerId: player.id, lift: true })}
    />
  );
}
