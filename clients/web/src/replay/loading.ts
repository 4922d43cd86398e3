// Gets a replay's record: from a finished table, or from the link itself.
import { create, toJsonString } from "@bufbuild/protobuf";
import { timestampDate } from "@bufbuild/protobuf/wkt";
import { RecordSchema, type RecordSource, RecordSourceSchema, Spectators } from "@cardhall/client";
import { lobby, tables } from "../api/clients";
import { t } from "../words/language";
import { seatNames } from "../words/text";
import { pack, PACKED, unpack } from "./packing";

export interface Loaded {
  source: RecordSource;
  /** The record as a file. */
  text: string;
  /** What to save it as, without the extension. */
  name: string;
  /** Only if the record came from the server. */
  tableId?: string;
  /** An address at which anyone can open it. */
  shared: { id: string; query: Record<string, string> };
}

async function fromLink(query: URLSearchParams): Promise<Loaded> {
  const [record, name] = [query.get("record") ?? "", query.get("name") ?? ""];
  const value = await unpack(record);
  return {
    source: create(RecordSourceSchema, { form: { case: "file", value } }),
    text: new TextDecoder().decode(value),
    name,
    shared: { id: PACKED, query: { name, record } },
  };
}

async function fromTable(tableId: string, typedCode: string): Promise<Loaded> {
  const place = { tableId, invitationCode: typedCode };
  const record = (await tables.getRecord(place)).record!;
  if (!record.packs.length) throw new Error(t("This match never began, so there is nothing to replay."));
  const { table, invitationCode } = await lobby.getTable(place);
  const { id, game, endTime, spectators } = table!;
  record.names = seatNames(table!);
  const text = toJsonString(RecordSchema, record, { prettySpaces: 1, alwaysEmitImplicit: true });
  const day = timestampDate(endTime!).toLocaleDateString("sv"); // which writes 2030-12-31
  const name = `${game}-${day}-${id}`;
  const code = spectators === Spectators.INVITED ? invitationCode || typedCode : "";
  const opensToOthers = spectators === Spectators.ANYONE || code;
  return {
    source: create(RecordSourceSchema, { form: { case: "record", value: record } }),
    ...{ text, name, tableId: id },
    shared: opensToOthers
      ? { id, query: { code } }
      : { id: PACKED, query: { name, record: await pack(new Blob([text])) } },
  };
}

export function load(id: string, query: URLSearchParams): Promise<Loaded> {
  return id === PACKED ? fromLink(query) : fromTable(id, query.get("code") ?? "");
}
