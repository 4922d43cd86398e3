import { viewAfter } from "./changes.js";
import type { Choice } from "./gen/cardhall/v1/cards_pb.js";
import type { Event } from "./gen/cardhall/v1/events_pb.js";
import { TableStatus, type View } from "./gen/cardhall/v1/table_pb.js";
import type { TableService } from "./gen/cardhall/v1/table_service_pb.js";
import type { ServiceClient } from "./services.js";

/** A stream that has not told of the player's own move by then has died unnoticed. */
const ECHO_MS = 5000;

export interface TablePlace {
  tableId: string;
  invitationCode?: string;
  /** True to have every phrase's `text` in this `language`, with the cards in this `face`. */
  sentences?: boolean;
  face?: string;
  language?: string;
}

export interface TableNews {
  view: View;
  /** What has happened since the last news. */
  events: Event[];
  /** Drop what you held: the events run from the start of the deal. */
  reset: boolean;
  /** With `reset`: the server has lost moves that were already told. */
  cursorLost: boolean;
}

/** A choice that takes a number is played with its least. */
export function notation(move: Choice | string): string {
  if (typeof move === "string") return move;
  return move.amount ? `${move.text} ${move.amount.min}` : move.text;
}

/** A table that stays current, until its match is over or it is closed. */
export class LiveTable implements AsyncIterable<TableNews> {
  /** Undefined until the first news. */
  view?: View;
  /** Gives the last view at the end, or throws why the table cannot be watched. */
  readonly done: Promise<View | undefined>;
  private readonly listeners = new Set<(news: TableNews) => void>();
  private readonly closing = new AbortController();
  private played = 0; // the turn of a move that is stored, until the stream tells of it
  private echo?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly tables: ServiceClient<typeof TableService>,
    private readonly place: TablePlace,
    private readonly reconnect: () => void,
  ) {
    this.done = this.follow();
    this.done.catch(() => {}); // a caller need not await it
  }

  /** Gives a function that stops listening. */
  listen(listener: (news: TableNews) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Begins with the present view. A loop that falls behind gets all that it missed as one piece of news. */
  async *[Symbol.asyncIterator](): AsyncGenerator<TableNews> {
    let unread = this.view && { view: this.view, events: [] as Event[], reset: false, cursorLost: false };
    let [isOver, wake] = [false, () => {}];
    const stopListening = this.listen((news) => {
      const cursorLost = news.cursorLost || Boolean(unread?.cursorLost);
      if (!unread || news.reset) unread = { ...news, cursorLost };
      else unread = { ...unread, view: news.view, events: [...unread.events, ...news.events] };
      wake();
    });
    const end = () => {
      isOver = true;
      wake();
    };
    this.done.then(end, end);
    try {
      while (unread || !isOver) {
        const news = unread;
        if (news && !this.played) {
          unread = undefined;
          yield news;
        } else {
          await new Promise<void>((resolve) => (wake = resolve));
        }
      }
      await this.done;
    } finally {
      stopListening();
    }
  }

  /** Resolves once the move is stored. It is for the present view's turn, unless another is given. */
  async play(move: Choice | string, turn = this.view?.turn ?? 0): Promise<void> {
    const { tableId, sentences, face, language } = this.place;
    await this.tables.playMove({ tableId, turn, move: notation(move), sentences, face, language });
    if (this.closing.signal.aborted || (this.view?.turn ?? 0) > turn) return;
    this.expectEcho(turn);
  }

  close(): void {
    this.closing.abort();
    this.expectEcho(0);
  }

  private expectEcho(turn: number): void {
    clearTimeout(this.echo);
    this.played = turn;
    if (turn) this.echo = setTimeout(this.reconnect, ECHO_MS);
  }

  private async follow(): Promise<View | undefined> {
    const request = { ...this.place, presence: true, changes: true };
    const options = { signal: this.closing.signal, onOpen: () => this.expectEcho(0) };
    let news = { events: [] as Event[], reset: false, cursorLost: false };
    try {
      for await (const update of this.tables.watchTable(request, options)) {
        const { reset, cursorLost, events } = update;
        news = reset ? { events, reset, cursorLost } : { ...news, events: [...news.events, ...events] };
        const view = viewAfter(this.view, update);
        if (!view) continue;
        this.view = view;
        const isOver = view.status === TableStatus.FINISHED;
        if (view.turn > this.played || reset || isOver) this.expectEcho(0);
        for (const listener of [...this.listeners]) listener({ ...news, view });
        if (isOver) break;
        news = { events: [], reset: false, cursorLost: false };
      }
      return this.view;
    } finally {
      this.close();
    }
  }
}
