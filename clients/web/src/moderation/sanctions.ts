import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { Sanction } from "@cardhall/client";
import { language, t } from "../words/language";

export function termsOf({ reason, endTime }: Sanction): string {
  const time =
    endTime && timestampDate(endTime).toLocaleString(language, { dateStyle: "long", timeStyle: "short" });
  return [time && t("This lasts until {time}.", { time }), reason && t("The reason: {reason}", { reason })]
    .filter(Boolean)
    .join(" ");
}
