import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { Event, View } from "@cardhall/client";
import { gameOf } from "../api/hall";
import { paced } from "../page/preferences";
import { Store, visible } from "../page/store";
import { type Frame, framesOf } from "./frames";

const MAX_LOG = 400;
const MAX_BACKLOG = 40;
const SCORE_MS = 6000;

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

/** Shows a table's updates frame by frame, and hurries when it falls behind. */
export class Playback {
  readonly scene = new Store<Scene | undefined>(undefined);
  private latest: View | undefined;
  private skew = 0;
  private resets = 0;
  private log: Event[] = [];
  private queue: Frame[] = [];
  private holding = false;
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
    this.queue.push(...framesOf(this.latest, events, view, gameOf(view.table!.game)));
    this.latest = view;
    if (isFirst || !visible.value || this.queue.length > MAX_BACKLOG) {
      for (const skipped of this.queue.splice(0, this.queue.length - 1)) this.note(skipped);
      this.advance();
    } else if (!this.holding) {
      this.advance();
    } else if (this.scene.value) {
      this.scene.set({ ...this.scene.value, latest: view, skew: this.skew });
    }
  }

  /** Goes on to the next frame now. */
  readonly advance = (): void => {
    clearTimeout(this.timer);
    const frame = this.queue.shift();
    this.holding = frame !== undefined && this.queue.length + frame.hold > 0;
    if (!frame || !this.latest) return;
    this.note(frame);
    this.scene.set({ frame, log: this.log, latest: this.latest, skew: this.skew, resets: this.resets });
    if (frame.ended) {
      if (!this.waitsForReader()) this.timer = setTimeout(this.advance, Math.max(2000, paced(SCORE_MS)));
    } else if (this.holding) {
      const hurry = this.queue.length > 6 ? 0.4 : 1;
      this.timer = setTimeout(this.advance, paced(frame.hold || 350) * hurry);
    }
  };

  /** A deal's score stays until its reader goes on, unless that could cost them time, or they only watch. */
  private waitsForReader(): boolean {
    const clock = this.latest?.table?.clock;
    return this.latest?.seat !== undefined && !clock?.moveTime && !clock?.bank && !clock?.matchTime;
  }

  private note(frame: Frame): void {
    const notable = frame.events.filter((event) => event.notable);
    if (notable.length) this.log = [...this.log, ...notable].slice(-MAX_LOG);
  }
}
