import { timestampMs } from "@bufbuild/protobuf/wkt";
import { EndReason, type Event, SeatChange, type View } from "@cardhall/client";
import { gameOf } from "../api/hall";
import { paced } from "../page/preferences";
import { Store, visible } from "../page/store";
import { type Frame, framesOf } from "./frames";

const MAX_LOG = 400;
/** Numbers of frames that wait, from which they are shown faster, and skipped. */
const [LONG_BACKLOG, MAX_BACKLOG] = [12, 100];
/** At the normal pace: before a bot's move, before another person's, and for a deal's score. */
const [BOT_MS, PERSON_MS, SCORE_MS] = [700, 350, 6000];
/** The share of the player's time for a move that earlier frames may take. */
const SHARE_OF_CLOCK = 0.3;

export interface Scene {
  frame: Frame;
  /** The notable events up to that frame. */
  log: Event[];
  /** The newest view, which may be ahead of the frame. */
  latest: View;
  /** The server's clock less the browser's. */
  skew: number;
  /** How often the stream has begun anew, after which a turn may come again. */
  resets: number;
}

/** Who came and went before the match is no part of it. */
function isForTheLog({ notable, kind }: Event): boolean {
  const beforeTheMatch = [SeatChange.SAT, SeatChange.LEFT, SeatChange.DECLINED];
  return notable && !(kind.case === "seatChanged" && beforeTheMatch.includes(kind.value.change));
}

function pauseBefore({ view, events }: Frame): number {
  const [mover] = events.flatMap(({ kind }) => (kind.case === "acted" ? [kind.value.seat] : []));
  if (mover === undefined || mover === view.seat) return 0;
  return view.table?.seats[mover]?.player ? PERSON_MS : BOT_MS;
}

/** Shows a table's updates frame by frame at the player's pace, and hurries when it falls behind. */
export class Playback {
  readonly scene = new Store<Scene | undefined>(undefined);
  private latest: View | undefined;
  private skew = 0;
  private resets = 0;
  private log: Event[] = [];
  private queue: Frame[] = [];
  private shownAt = 0;
  /** When the player must see their turn at the latest, if their clock is running. */
  private catchUpBy = Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  reset(): void {
    this.resets++;
    this.latest = undefined;
    this.log = [];
    this.queue = [];
  }

  take(events: Event[], view: View): void {
    const isFirst = !this.latest;
    if (view.serverTime) this.skew = timestampMs(view.serverTime) - Date.now();
    if (view.turn !== this.latest?.turn) {
      const left = view.choices.length && view.deadline ? timestampMs(view.deadline) - this.skew : Infinity;
      this.catchUpBy = Date.now() + SHARE_OF_CLOCK * (left - Date.now());
    }
    this.queue.push(...framesOf(this.latest, events, view, gameOf(view.table!.game)));
    this.latest = view;
    const isCutShort = (view.table?.result?.reason ?? EndReason.PLAYED_OUT) !== EndReason.PLAYED_OUT;
    if (isFirst || isCutShort || !visible.value || this.queue.length > MAX_BACKLOG) {
      for (const skipped of this.queue.splice(0, this.queue.length - 1)) this.note(skipped);
      this.advance();
    } else {
      this.scene.set({ ...this.scene.value!, latest: view, skew: this.skew });
      this.schedule();
    }
  }

  /** Goes on to the next frame now. */
  readonly advance = (): void => {
    const frame = this.queue.shift();
    if (!frame || !this.latest) return;
    this.note(frame);
    this.shownAt = Date.now();
    this.scene.set({ frame, log: this.log, latest: this.latest, skew: this.skew, resets: this.resets });
    this.schedule();
  };

  private schedule(): void {
    clearTimeout(this.timer);
    const [shown, next] = [this.scene.value!.frame, this.queue[0]];
    if (!next || (shown.ended && this.waitsForReader())) return;
    const hurry = this.queue.length > LONG_BACKLOG ? 0.4 : 1;
    const stay = shown.ended
      ? Math.max(2000, paced(SCORE_MS))
      : hurry * paced(Math.max(shown.hold, pauseBefore(next)));
    this.timer = setTimeout(this.advance, Math.min(this.shownAt + stay, this.catchUpBy) - Date.now());
  }

  /** A deal's score stays until its reader goes on, unless that could cost them time, or they only watch. */
  private waitsForReader(): boolean {
    const clock = this.latest?.table?.clock;
    return this.latest?.seat !== undefined && !clock?.moveTime && !clock?.bank && !clock?.matchTime;
  }

  private note(frame: Frame): void {
    const notable = frame.events.filter(isForTheLog);
    if (notable.length) this.log = [...this.log, ...notable].slice(-MAX_LOG);
  }
}
