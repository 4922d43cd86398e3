import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";

async function listening(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** A Redis, and a balancer that gives each connection to the next node. */
export class Cluster {
  store = "";
  url = "";
  ports: number[] = [];
  private redis?: ChildProcess;
  private turn = 0;
  private readonly sockets = new Set<Socket>();
  private readonly balancer = createServer({ noDelay: true }, (near) => {
    const far = connect({
      port: this.ports[this.turn++ % this.ports.length]!,
      host: "127.0.0.1",
      noDelay: true,
    });
    for (const [one, other] of [
      [near, far],
      [far, near],
    ] as const) {
      this.sockets.add(one);
      one.on("error", () => other.destroy()).on("close", () => this.sockets.delete(one));
      one.pipe(other);
    }
  });

  async start(folder: string): Promise<void> {
    const probe = createServer();
    const port = await listening(probe);
    probe.close();
    const redis = spawn("redis-server", ["--port", `${port}`, "--bind", "127.0.0.1", "--save", ""], {
      cwd: folder,
    });
    this.redis = redis;
    await new Promise((resolve, reject) => {
      redis.stdout.on("data", (line: Buffer) => line.includes("Ready to accept") && resolve(undefined));
      redis.on("error", reject).on("exit", () => reject(new Error("Redis did not start")));
    });
    this.store = `redis://127.0.0.1:${port}`;
    this.url = `http://127.0.0.1:${await listening(this.balancer)}/`;
  }

  /** Leaves every connection open but dead, as a phone finds them when it wakes. */
  strandConnections(): void {
    for (const socket of this.sockets) socket.unpipe().resume();
  }

  stop(): void {
    this.redis?.kill("SIGKILL");
    for (const socket of this.sockets) socket.destroy();
    this.balancer.close();
  }
}
