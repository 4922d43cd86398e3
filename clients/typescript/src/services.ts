import {
  create,
  type DescMessage,
  type DescMethod,
  type DescService,
  type Message,
  type MessageInitShape,
  type MessageShape,
} from "@bufbuild/protobuf";
import type { CallOptions, Connection, StreamOptions } from "./connection.js";
import { CardhallError, unreachable } from "./errors.js";
import type { TableUpdate } from "./gen/cardhall/v1/table_service_pb.js";

type Method<Kind, In extends DescMessage, Out extends DescMessage> = Kind extends "unary"
  ? (request: MessageInitShape<In>, options?: CallOptions) => Promise<MessageShape<Out>>
  : Kind extends "server_streaming"
    ? (request: MessageInitShape<In>, options?: StreamOptions) => AsyncIterable<MessageShape<Out>>
    : (
        open: () => [MessageInitShape<In>, AsyncIterable<MessageInitShape<In>>],
        options?: StreamOptions,
      ) => AsyncIterable<MessageShape<Out>>;

/** A service's methods. A two-way stream takes a function that gives its first request and the later ones. */
export type ServiceClient<Service extends DescService> = {
  [Name in keyof Service["method"]]: Method<
    Service["method"][Name]["methodKind"],
    Service["method"][Name]["input"],
    Service["method"][Name]["output"]
  >;
};

type Fields = Record<string, unknown>;
type Request = Message & { requestId?: string; cursor?: string; cursors?: Record<string, string> };

const HARMLESS_TWICE = ["CreateGuest", "MintToken"]; // the first token is merely never used

export function clientOf<Service extends DescService>(service: Service, connection: Connection) {
  const make = {
    unary: call,
    server_streaming: follow,
    client_streaming: converse,
    bidi_streaming: converse,
  };
  const methods = service.methods.map((method) => [
    method.localName,
    (request: never, options: StreamOptions = {}) =>
      make[method.methodKind](connection, method, request, options),
  ]);
  return Object.fromEntries(methods) as ServiceClient<Service>;
}

/** For a request's id, or as entropy. */
export function randomText(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function call(connection: Connection, method: DescMethod, fields: Fields, options: CallOptions) {
  const first: Request = { ...create(method.input, fields) };
  if (first.requestId === "") first.requestId = randomText();
  const repeatable = Boolean(method.idempotency || first.requestId) || HARMLESS_TWICE.includes(method.name);
  for await (const response of connection.run(method, () => ({ first }), repeatable, options))
    return response;
  throw unreachable("the call ended without an answer");
}

/** Resumes from the cursor of the last message that the caller took. */
async function* follow(connection: Connection, method: DescMethod, fields: Fields, options: StreamOptions) {
  const first: Request = { ...create(method.input, fields) };
  const cursors = first.cursors && (first.cursors = { ...first.cursors });
  for await (const response of untilCancelled(connection.run(method, () => ({ first }), true, options))) {
    const { cursor, updates = [] } = response as { cursor?: string; updates?: TableUpdate[] };
    if (cursor) first.cursor = cursor;
    for (const update of updates) {
      if (update.events.at(-1)?.kind.case === "matchEnded") delete cursors![update.tableId];
      else cursors![update.tableId] = update.cursor;
    }
    yield response;
  }
}

function converse(
  connection: Connection,
  method: DescMethod,
  open: () => [Fields, AsyncIterable<Fields>],
  options: StreamOptions,
) {
  async function* each(later: AsyncIterable<Fields>) {
    for await (const fields of later) yield create(method.input, fields);
  }
  const requests = () => {
    const [first, later] = open();
    return { first: create(method.input, first), later: each(later) };
  };
  return untilCancelled(connection.run(method, requests, true, options));
}

async function* untilCancelled(responses: AsyncIterable<Message>) {
  try {
    yield* responses;
  } catch (error) {
    if (!(error instanceof CardhallError && error.reason === "CANCELLED")) throw error;
  }
}
