import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import type { View } from "@cardhall/client";
import { useBeat } from "../api/hooks";
import { t } from "../words/language";

const URGENT_SECONDS = 10;

export interface Timing {
  latest: View;
  skew: number;
}

function written(seconds: number): string {
  if (seconds >= 3600) {
    return t("{hours} h {minutes} min", {
      hours: Math.floor(seconds / 3600),
      minutes: Math.floor(seconds / 60) % 60,
    });
  }
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function Countdown({ to, skew }: { to: Timestamp; skew: number }) {
  useBeat(500);
  const seconds = Math.max(0, Math.ceil((timestampMs(to) - skew - Date.now()) / 1000));
  return (
    <span class={`clock running ${seconds <= URGENT_SECONDS ? "urgent" : ""}`} role="timer">
      {written(seconds)}
    </span>
  );
}

export function SeatClock({ seat, latest, skew }: Timing & { seat: number }) {
  if (latest.toAct === seat && latest.deadline) return <Countdown to={latest.deadline} skew={skew} />;
  const bank = latest.table?.seats[seat]?.player && latest.banks[seat];
  return bank ? <span class="clock">{written(Number(bank.seconds))}</span> : null;
}
