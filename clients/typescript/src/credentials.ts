import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { CardhallError } from "./errors.js";
import type { RenewTokenResponse } from "./gen/cardhall/v1/player_service_pb.js";

/** Gives a fresh JWT, at first and whenever the last is refused. */
export type TokenSource = () => string | Promise<string>;

const PLAYERS_TOKEN = /^[0-9a-f]{16}\.[0-9a-f]{64}$/; // which, unlike a JWT or a key, can be renewed
const LEAST_MS = 1000;
const RETRY_MS = 60_000;
const DAY_MS = 86_400_000;

/** Holds the token, renews a player's own, and fetches another JWT when one is refused. */
export class Credentials {
  private held = "";
  private source?: TokenSource;
  private fetching?: Promise<string>;
  private renewal?: ReturnType<typeof setTimeout>;

  constructor(private readonly renew: () => Promise<RenewTokenResponse>) {}

  get token(): string {
    return this.held;
  }

  set(token: string | TokenSource): void {
    this.stopRenewing();
    [this.held, this.source] = typeof token === "string" ? [token.trim(), undefined] : ["", token];
  }

  async current(): Promise<string> {
    if (this.source && !this.held) {
      this.fetching ??= Promise.resolve(this.source()).finally(() => (this.fetching = undefined));
      this.held = (await this.fetching).trim();
    }
    return this.held;
  }

  /** True if another can be had. */
  refused(token: string): boolean {
    if (this.source && token === this.held) this.held = "";
    return this.source !== undefined;
  }

  /** A stored token may be close to its end, so it is renewed on its first use. */
  accepted(): void {
    if (this.renewal === undefined && !this.source && PLAYERS_TOKEN.test(this.held)) this.renewIn(0);
  }

  stopRenewing(): void {
    clearTimeout(this.renewal);
    this.renewal = undefined;
  }

  private renewIn(milliseconds: number): void {
    const renewal = (this.renewal = setTimeout(() => {
      void this.renew()
        .then(({ renewTime }) => (renewTime ? timestampMs(renewTime) - Date.now() : DAY_MS))
        .catch((error: CardhallError) => (error.code === "unavailable" ? RETRY_MS : DAY_MS))
        .then((due) => renewal === this.renewal && this.renewIn(Math.min(DAY_MS, Math.max(LEAST_MS, due))));
    }, milliseconds));
  }
}
