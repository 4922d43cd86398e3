import { create, isFieldSet } from "@bufbuild/protobuf";
import { type View, type ViewChanges, ViewSchema } from "./gen/cardhall/v1/table_pb.js";

/** The next view. It shares whatever has not changed with the last, which stays as it was. */
export function applyChanges(last: View, changes: ViewChanges): View {
  const { cleared, view: fresh = create(ViewSchema), splices } = changes;
  const view: Record<string, unknown> = { ...last };
  for (const field of ViewSchema.fields) {
    if (isFieldSet(fresh, field) || cleared?.paths.includes(field.name)) {
      view[field.localName] = fresh[field.localName as keyof View];
    }
  }
  const zones = [...(view as View).zones];
  for (const { zone, start, count, cards } of splices) {
    const old = zones[zone]!;
    zones[zone] = {
      ...old,
      cards: [...old.cards.slice(0, start), ...cards, ...old.cards.slice(start + count)],
    };
  }
  return { ...(view as View), zones };
}

/** The view after an update, which may carry a whole one, changes, or neither. */
export function viewAfter(
  last: View | undefined,
  update: { view?: View; changes?: ViewChanges },
): View | undefined {
  return update.view ?? (last && update.changes && applyChanges(last, update.changes));
}
