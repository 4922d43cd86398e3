import type { DescMethod, Message } from "@bufbuild/protobuf";
import { Credentials, type TokenSource } from "./credentials.js";
import { cancelled, CardhallError, unreachable } from "./errors.js";
import type { RenewTokenResponse } from "./gen/cardhall/v1/player_service_pb.js";
import { type Link, onAbort, type Requests } from "./link.js";
import { Nodes } from "./nodes.js";

export interface Options {
  /** A player's token, which is renewed; or a key; or a function that gives a JWT. */
  token?: string | TokenSource;
  /** For how long a call is repeated through an outage: a minute by default. A stream never gives up. */
  patienceMs?: number;
  /** After how long a silence a stream counts as broken. It must exceed the nodes' `--heartbeat`. */
  silenceMs?: number;
  /** False to use Connect even where a socket can be had. */
  socket?: boolean;
  /** Called when the nodes stop answering, and when they answer again. */
  onOnline?: (online: boolean) => void;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface StreamOptions extends CallOptions {
  /** Called before the first message, and again before the first after each break. */
  onOpen?: () => void;
}

const FIRST_ANSWER_MS = 15_000;
const WAITING_HELPS = ["ARCHIVE_UNAVAILABLE", "RATE_LIMITED", "READER_STALLED", "TABLE_BUSY", "STORE_FULL"];
const NOTHING_WAS_DONE = ["RATE_LIMITED", "SHUTTING_DOWN", "STORE_FULL"];

/** Keeps calls and streams going through a dead node, a lost network and a sleeping phone. */
export class Connection {
  readonly credentials: Credentials;
  private readonly nodes: Nodes;
  private readonly waiting = new Set<() => void>();
  private isOnline = true;
  private isClosed = false;

  constructor(
    urls: string | string[],
    private readonly options: Options,
    renew: () => Promise<RenewTokenResponse>,
  ) {
    this.nodes = new Nodes(urls, options.socket ?? true);
    this.credentials = new Credentials(renew);
    this.credentials.set(options.token ?? "");
  }

  reconnect(): void {
    this.nodes.drop();
    for (const wake of [...this.waiting]) wake();
  }

  close(): void {
    this.isClosed = true;
    this.credentials.stopRenewing();
    this.reconnect();
  }

  setOnline(online: boolean): void {
    if (online !== this.isOnline) this.options.onOnline?.((this.isOnline = online));
  }

  /** The responses of a call or a stream. Each attempt asks `requests` anew. */
  async *run(
    method: DescMethod,
    requests: () => Requests,
    repeatable: boolean,
    { signal, onOpen }: StreamOptions,
  ) {
    const giveUp =
      method.methodKind === "unary" ? Date.now() + (this.options.patienceMs ?? 60_000) : Infinity;
    let hasNewToken = false;
    for (let failures = 1; ; failures++) {
      const token = await this.credentials.current();
      if (this.isClosed || signal?.aborted) throw cancelled();
      const link = this.nodes.current();
      let [wasSent, hasOpened] = [false, false];
      try {
        const opened = await link;
        wasSent = true;
        for await (const response of this.attempt(opened, method, requests(), token, signal)) {
          if (this.isClosed || signal?.aborted) throw cancelled();
          if (!hasOpened) onOpen?.();
          [hasOpened, hasNewToken, failures] = [true, false, 1];
          this.credentials.accepted();
          this.setOnline(true);
          yield response;
        }
        return;
      } catch (error) {
        if (this.isClosed || signal?.aborted) throw cancelled();
        if (!(error instanceof CardhallError)) throw error;
        if (error.code === "unauthenticated" && !hasNewToken && this.credentials.refused(token)) {
          hasNewToken = true;
          continue;
        }
        const mustWait = WAITING_HELPS.includes(error.reason);
        const hasTriedAll = failures > this.nodes.urls.length;
        const isOutage = error.code === "unavailable" && !mustWait;
        const mayBeElsewhere = error.reason === "GAME_NOT_INSTALLED" && failures < this.nodes.urls.length;
        if (isOutage || mayBeElsewhere) this.nodes.failed(link);
        if (!isOutage || hasTriedAll) this.setOnline(!isOutage);
        const isSafe = repeatable || !wasSent || NOTHING_WAS_DONE.includes(error.reason);
        if (!(isOutage || mustWait || mayBeElsewhere) || !isSafe || Date.now() > giveUp) throw error;
        if (mustWait || hasTriedAll) await this.backOff(failures, error.retryAfterMs, signal);
      }
    }
  }

  /** A node that falls silent counts as unreachable. The time that the caller takes does not count. */
  private async *attempt(
    link: Link,
    method: DescMethod,
    requests: Requests,
    token: string,
    signal?: AbortSignal,
  ): AsyncGenerator<Message> {
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const stopListening = onAbort(signal, abort);
    let watchdog = setTimeout(abort, FIRST_ANSWER_MS);
    try {
      for await (const response of link.exchange(method, requests, token, attempt.signal)) {
        clearTimeout(watchdog);
        yield response;
        watchdog = setTimeout(abort, this.options.silenceMs ?? 45_000);
      }
    } catch (error) {
      throw attempt.signal.aborted ? unreachable("it has fallen silent") : error;
    } finally {
      clearTimeout(watchdog);
      stopListening();
    }
  }

  private backOff(failures: number, least: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", wake);
        this.waiting.delete(wake);
        resolve();
      };
      const wait = Math.min(3000, 40 * 2 ** failures) * (0.5 + Math.random() / 2);
      const timer = setTimeout(wake, Math.max(least, wait));
      signal?.addEventListener("abort", wake);
      this.waiting.add(wake);
    });
  }
}
