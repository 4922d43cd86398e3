// One update may hold a trick's last card, its gathering, the score and the next deal. This cuts it into
// frames that a person can follow.
import {
  type Event,
  type Game,
  type Moved,
  type SheetRow,
  TableStatus,
  type View,
  type Zone,
  ZoneRole,
} from "@cardhall/client";
import { afterMove, afterShowing, ownerOf, zoneOf } from "./zones";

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
    case "arranged":
      return { ...view, cardOrder: kind.value.cards };
    case "noted": {
      const note = kind.value;
      const others = view.notes.filter(({ name, seat }) => name !== note.name || seat !== note.seat);
      return { ...view, notes: note.phrase ? [...others, note] : others };
    }
    case "dealEnded":
      return {
        ...view,
        standing: { ...kind.value.standing!, dealer: kind.value.dealer },
        lastDeal: kind.value,
      };
    default:
      return view;
  }
}

/** Whether the move takes cards out of sight that people want to see first. */
function clears(view: View, { source, target }: Moved, game: Game): boolean {
  const role = (id: string) => zoneOf(view.zones, id, game).role;
  return role(source) === ZoneRole.TRICK || role(target) === ZoneRole.SPENT;
}

/** Follows which zones have been cleared, until new cards come to them or to their owner. */
function clearedAfter(cleared: Zone[], view: View, moved: Moved, game: Game): Zone[] {
  const { source, target } = moved;
  if (!clears(view, moved, game)) {
    return cleared.filter(({ id, owner = -1 }) => id !== target && owner !== ownerOf(target));
  }
  return cleared.some(({ id }) => id === source) ? cleared : [...cleared, zoneOf(view.zones, source, game)];
}

/** The frames that lead from one view to the next. The last has the new view. */
export function framesOf(before: View | undefined, events: Event[], latest: View, game: Game): Frame[] {
  if (before?.status !== TableStatus.PLAYING) return [{ view: latest, events, hold: 0 }];
  const frames: Frame[] = [];
  let view: View = { ...before, choices: [], toAct: undefined, prompt: undefined };
  let pending: Event[] = [];
  let cleared: Zone[] = []; // as they lay before, which is how the end of a deal shows them
  let isClearing = false;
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
      if (moves++) cut(0);
      isClearing = false;
    }
    if (kind.case === "moved") {
      const isPile = zoneOf(view.zones, kind.value.target, game).role === ZoneRole.WON;
      if (!isClearing && clears(view, kind.value, game)) cut(TRICK_MS);
      isClearing = clears(view, kind.value, game) || (isClearing && isPile);
      cleared = clearedAfter(cleared, view, kind.value, game);
    }
    view = after(view, event, game);
    pending.push(event);
    if (kind.case === "dealEnded") {
      view = { ...view, zones: view.zones.map((zone) => cleared.find(({ id }) => id === zone.id) ?? zone) };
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
