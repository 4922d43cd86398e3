import { ConnectLink } from "./connect.js";
import { unreachable } from "./errors.js";
import type { Link } from "./link.js";
import { SocketLink } from "./socket.js";

const PROBE_MS = 5000;

/** Keeps a link to one of the nodes, and moves on to the next when it fails. */
export class Nodes {
  readonly urls: string[];
  private place = 0;
  private link?: Promise<Link>;

  constructor(
    urls: string | string[],
    private readonly wantsSocket: boolean,
  ) {
    this.urls = [urls].flat().map((url) => url.trim().replace(/\/+$/, ""));
    for (const url of this.urls.length ? this.urls : [""]) {
      if (!/^https?:\/\/[^/]/.test(url)) {
        throw new TypeError(
          `give the URL of a node's HTTP port, such as http://127.0.0.1:8080, and not "${url}"`,
        );
      }
    }
  }

  current(): Promise<Link> {
    return (this.link ??= this.open(this.urls[this.place]!));
  }

  /** All the calls on a link fail together, and only the first of them moves on. */
  failed(link: Promise<Link>): void {
    if (link !== this.link) return;
    this.place = (this.place + 1) % this.urls.length;
    this.drop();
  }

  drop(): void {
    this.link?.then(
      (link) => link.close(),
      () => {},
    );
    this.link = undefined;
  }

  /** Falls back only if the node answers over HTTP and yet refuses a socket, as behind some proxies. */
  private async open(url: string): Promise<Link> {
    if (!this.wantsSocket) return new ConnectLink(url);
    const socket = await SocketLink.open(url);
    if (socket) return socket;
    const probe = new AbortController();
    const timer = setTimeout(() => probe.abort(), PROBE_MS);
    const answer = await fetch(`${url}/livez`, { signal: probe.signal }).catch(() => undefined);
    clearTimeout(timer);
    if (!answer || answer.status >= 500) throw unreachable(`${url} cannot be reached`);
    return (await SocketLink.open(url)) ?? new ConnectLink(url);
  }
}
