import {
  create,
  type DescMethod,
  fromBinary,
  type Message,
  type MessageInitShape,
  toBinary,
} from "@bufbuild/protobuf";
import AnyWebSocket from "isomorphic-ws";
import { cancelled, CardhallError, unreachable } from "./errors.js";
import { type CallError, ClientFrameSchema, ServerFrameSchema } from "./gen/cardhall/v1/socket_pb.js";
import { type Link, onAbort, type Requests } from "./link.js";
import { Queue } from "./queue.js";
import type { Reason } from "./reasons.js";

const OPENING_MS = 5000;
const MAX_UNREAD = 1000; // messages of one stream
const MAX_REQUEST_BYTES = 1024 * 1024; // over which a node would close the socket

/** Every call and stream on one WebSocket. */
export class SocketLink implements Link {
  private readonly inboxes = new Map<number, Queue<Uint8Array>>();
  private lastId = 0;
  private token = "";
  private isClosed = false;

  private constructor(private readonly socket: WebSocket) {
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => this.receive(new Uint8Array(data));
    socket.onclose = socket.onerror = () => this.close();
  }

  /** Undefined if no socket can be had. */
  static open(url: string): Promise<SocketLink | undefined> {
    return new Promise<SocketLink | undefined>((resolve) => {
      const address = `${url.replace(/^http/, "ws")}/socket`;
      const socket = new (AnyWebSocket as unknown as typeof WebSocket)(address, "cardhall.v1.proto");
      const timer = setTimeout(() => socket.close(), OPENING_MS);
      const settle = (link?: SocketLink) => {
        clearTimeout(timer);
        resolve(link);
      };
      socket.onopen = () => settle(new SocketLink(socket));
      socket.onclose = socket.onerror = () => settle();
    }).catch(() => undefined); // the page may not open sockets
  }

  async *exchange(method: DescMethod, { first, later }: Requests, token: string, signal: AbortSignal) {
    if (this.isClosed) throw unreachable("the socket has closed");
    const id = ++this.lastId;
    const request = bytesOf(method, first);
    const inbox = new Queue<Uint8Array>();
    this.inboxes.set(id, inbox);
    const name = `${method.parent.name}/${method.name}`;
    this.send({ id, method: name, request, token: token === this.token ? undefined : token });
    this.token = token;
    const stopListening = onAbort(signal, () => this.cancel(id, cancelled()));
    if (later) this.sendEach(id, method, later).catch((error: Error) => this.cancel(id, error));
    try {
      for await (const response of inbox) {
        if (method.methodKind === "unary") this.end(id);
        yield fromBinary(method.output, response);
      }
    } finally {
      stopListening();
      this.cancel(id);
    }
  }

  close(): void {
    this.isClosed = true;
    for (const id of [...this.inboxes.keys()]) this.end(id, unreachable("the socket has closed"));
    this.socket.close();
  }

  private async sendEach(id: number, method: DescMethod, requests: AsyncIterable<Message>): Promise<void> {
    for await (const request of requests) {
      if (!this.inboxes.has(id)) return;
      this.send({ id, request: bytesOf(method, request) });
    }
  }

  private send(frame: MessageInitShape<typeof ClientFrameSchema>): void {
    this.socket.send(toBinary(ClientFrameSchema, create(ClientFrameSchema, frame)));
  }

  private receive(data: Uint8Array): void {
    const { id = 0, kind } = fromBinary(ServerFrameSchema, data);
    const inbox = this.inboxes.get(id);
    if (kind.case === "end") this.end(id);
    else if (kind.case === "error") this.end(id, errorOf(kind.value));
    else if (kind.case === "response") inbox?.push(kind.value);
    if (inbox && inbox.length > MAX_UNREAD) {
      this.cancel(id, new CardhallError("resource_exhausted", "READER_STALLED", "the stream was not read"));
    }
  }

  private cancel(id: number, error?: Error): void {
    if (this.inboxes.has(id)) this.send({ id, cancel: true });
    this.end(id, error);
  }

  private end(id: number, error?: Error): void {
    this.inboxes.get(id)?.end(error);
    this.inboxes.delete(id);
  }
}

function bytesOf(method: DescMethod, request: Message): Uint8Array {
  const bytes = toBinary(method.input, request);
  if (bytes.length <= MAX_REQUEST_BYTES) return bytes;
  const message = `a request has at most ${MAX_REQUEST_BYTES} bytes, not ${bytes.length}`;
  throw new CardhallError("invalid_argument", "TOO_LONG", message);
}

function errorOf({ code, reason, message, phrase, retryDelay }: CallError): CardhallError {
  const wait = retryDelay ? Number(retryDelay.seconds) * 1000 + retryDelay.nanos / 1e6 : 0;
  return new CardhallError(code, reason as Reason, message, phrase, wait);
}
