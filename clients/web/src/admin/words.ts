import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;
const TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "Played out" for the enum's name PLAYED_OUT. */
export function wordOf(name = ""): string {
  return capital(name.toLowerCase().replaceAll("_", " "));
}

/** In the browser's time zone. */
export function timeOf(time?: Timestamp): string {
  return time ? TIME.format(timestampDate(time)) : "–";
}

export function lengthOf(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? ["s", 1];
  return `${Math.floor(seconds / size)} ${unit}`;
}

export function keyName(name: string): string {
  return name || "the host key";
}
