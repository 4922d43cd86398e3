import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Cluster } from "./cluster";

export const HOST_KEY = "the-host-key-of-the-browser-tests";

/** `cardhall serve` on a SQLite file, or several on Redis. It keeps its address when it is started again. */
export class Server {
  url = "";
  readonly cluster?: Cluster;
  private readonly folder = mkdtempSync(join(tmpdir(), "cardhall-web-"));
  private processes: ChildProcess[] = [];

  constructor(
    private readonly nodes = 1,
    private readonly flags: string[] = [],
  ) {
    if (nodes > 1) this.cluster = new Cluster();
  }

  async start(): Promise<void> {
    const { cluster } = this;
    if (!cluster) {
      this.url = await this.startNode(`--http-port=${this.url ? new URL(this.url).port : 0}`);
      return;
    }
    if (!cluster.url) await cluster.start(this.folder);
    const start = () => this.startNode("--http-port=0", `--store=${cluster.store}`);
    const links = await Promise.all(Array.from({ length: this.nodes }, start));
    cluster.ports = links.map((link) => Number(new URL(link).port));
    this.url = cluster.url;
  }

  /** Gives the link with which its welcome ends. */
  private startNode(...own: string[]): Promise<string> {
    const ports = ["--grpc-port=0", "--metrics-port=0"];
    const flags = [...own, ...ports, `--host-key=${HOST_KEY}`, "--no-rate-limits", "--log-level=warning"];
    const node = spawn("cardhall", ["serve", ...flags, ...this.flags], { cwd: this.folder });
    this.processes.push(node);
    let [welcome, log] = ["", ""];
    node.stderr.on("data", (chunk: Buffer) => (log += chunk.toString()));
    return new Promise((resolve, reject) => {
      node.stdout.on("data", (chunk: Buffer) => {
        const link = /browser: (\S+)\n$/.exec((welcome += chunk.toString()));
        if (link) resolve(link[1]!);
      });
      node.on("error", reject).on("exit", () => reject(new Error(`the server did not start: ${log}`)));
    });
  }

  async kill(): Promise<void> {
    for (const node of this.processes.splice(0)) if (node.kill("SIGKILL")) await once(node, "exit");
  }

  async remove(): Promise<void> {
    await this.kill();
    this.cluster?.stop();
    rmSync(this.folder, { recursive: true });
  }

  /** A call in JSON, to set the scene or to check what the page has done. */
  async call<Answer = object>(method: string, request: object, token = HOST_KEY): Promise<Answer> {
    const node = this.cluster ? `http://127.0.0.1:${this.cluster.ports[0]}/` : this.url;
    const response = await fetch(`${node}cardhall.v1.${method}`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      body: JSON.stringify(request),
    });
    if (!response.ok) throw new Error(`${method}: ${await response.text()}`);
    return (await response.json()) as Answer;
  }

  async guest(name: string): Promise<string> {
    return (await this.call<{ token: string }>("PlayerService/CreateGuest", { name })).token;
  }

  /** Keeps a stream open on a table, so that the player counts as present. */
  async attend(tableId: string, token: string): Promise<void> {
    const request = JSON.stringify({ tableId });
    const response = await fetch(`${this.url}cardhall.v1.TableService/WatchTable`, {
      method: "POST",
      headers: { "content-type": "application/connect+json", authorization: `Bearer ${token}` },
      body: new Blob([new Uint8Array([0, 0, 0, 0, request.length]), request]),
    });
    void response.arrayBuffer().catch(() => undefined);
  }

  async view(tableId: string, token = HOST_KEY): Promise<View> {
    return (await this.call<{ view: View }>("TableService/GetView", { tableId }, token)).view;
  }
}

interface View {
  turn: number;
  toAct?: number;
  scores: number[];
  standing: { deals?: number };
  choices?: { text: string; amount?: { min: number; max: number } }[];
  lastDeal?: { items?: object[] };
}
