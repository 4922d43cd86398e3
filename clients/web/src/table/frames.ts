// One update may hold a trick's last card, its gathering, the score and the next deal. This cuts it into
// frames that a person can follow.
import {
  type Event,
  type Game,
  type Moved,
  type SheetRow,
  TableStatus,
  type View,
  ZoneRole,
} from "@cardhall/client";
import { afterMove, afterShowing, zoneOf } from "./zones";

const MOVE_MS = 450;
const TRICK_MS = 1300;

export interface Frame {
  view: View;
  /** What happened since the frame before. */
  events: Event[];
  /** How long it stays at the least, at the normal pace. */
  hold: number;
  /** The deal that ends with this frame. */
  ended?: SheetRow;
}

export function movesIn(frame: Frame): Moved[] {
  return frame.events.flatMap(({ kind }) => (kind.case === "moved" ? [kind.value] : []));
}

function after(view: View, { kind }: Event, game: Game): View {
  switch (kind.case) {
    case "moved":
      return { ...view, zones: afterMove(view.zones, kind.value, game) };
    case "shown":
      return { ...view, zones: afterShowing(view.zones, kind.value, game) };
    case "noted": {
      const note = kind.value;
      const others = view.notes.filter(({ name, seat }) => name !== note.name || seat !== note.seat);
      return { ...view, notes: note.phrase ? [...others, note] : others };
    }
    case "dealEnded":
      return { ...view, standing: kind.value.standing, lastDeal: kind.value };
    default:
      return view;
  }
}

/** Whether the event takes cards out of sight that people want to see first. */
function clears(view: View, { kind }: Event, game: Game): boolean {
  if (kind.case !== "moved") return false;
  const role = (id: string) => zoneOf(view.zones, id, game).role;
  return role(kind.value.source) === ZoneRole.TRICK || role(kind.value.target) === ZoneRole.SPENT;
}

/** The frames that lead from one view to the next. The last has the new view. */
export function framesOf(before: View | undefined, events: Event[], latest: View, game: Game): Frame[] {
  if (before?.status !== TableStatus.PLAYING) return [{ view: latest, events, hold: 0 }];
  const frames: Frame[] = [];
  let view: View = { ...before, choices: [], toAct: undefined, prompt: undefined };
  let pending: Event[] = [];
  let uncleared: Frame | undefined; // this move's frame from before its cards were cleared away
  let moves = 0;
  const cut = (hold: number) => {
    frames.push({ view, events: pending, hold });
    pending = [];
    return frames.at(-1)!;
  };
  for (const [place, event] of events.entries()) {
    const { kind } = event;
    if (kind.case === "shuffled" || kind.case === "dealBegan") {
      pending.push(...events.slice(place)); // only the new view tells how the cards lie now
      break;
    }
    if (kind.case === "acted") {
      if (moves++) cut(MOVE_MS);
      uncleared = undefined;
    }
    if (!uncleared && clears(view, event, game)) uncleared = cut(TRICK_MS);
    view = after(view, event, game);
    pending.push(event);
    if (kind.case === "dealEnded") {
      if (uncleared) view = { ...view, zones: uncleared.view.zones };
      cut(0).ended = kind.value;
    }
  }
  const last = frames.at(-1);
  if (last?.ended && latest.status === TableStatus.FINISHED) {
    frames.splice(-1, 1, {
      view: { ...latest, zones: last.view.zones },
      events: [...last.events, ...pending],
      hold: 0,
    });
    return frames;
  }
  return [...frames, { view: latest, events: pending, hold: 0 }];
}
