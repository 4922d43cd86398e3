import { type Report, ReportCause, ReportStatus, Scope } from "@cardhall/client";
import { useState } from "preact/hooks";
import { Checkbox, Select, TextField } from "../page/controls";
import { Act, Box, Paged, PlayerLink, TableLink } from "./parts";
import { Impose, Standing } from "./Sanctions";
import { host, may } from "./session";
import { keyName, timeOf, wordOf } from "./words";

const { DISMISSED, OPEN, UNSPECIFIED, UPHELD } = ReportStatus;
const STATUSES = [
  [OPEN, "Open"],
  [UPHELD, "Upheld"],
  [DISMISSED, "Dismissed"],
  [UNSPECIFIED, "Any"],
] as const;

function Resolve({ label, report, status }: { label: string; report: Report; status: ReportStatus }) {
  const [note, setNote] = useState(report.note);
  const [allOpen, setAllOpen] = useState(false);
  return (
    <Act
      label={label}
      question={`${label} this report?`}
      act={() => host.resolveReport({ reportId: report.id, status, note, allOpen })}
    >
      <TextField label="Note, for other moderators" maxLength={500} value={note} onChange={setNote} />
      {status !== OPEN && (
        <Checkbox label="And every other open report about them" value={allOpen} onChange={setAllOpen} />
      )}
    </Act>
  );
}

function Decisions({ report }: { report: Report }) {
  const uphold = (note: string) => host.resolveReport({ reportId: report.id, status: UPHELD, note });
  if (report.status !== OPEN) return <Resolve label="Reopen" report={report} status={OPEN} />;
  return (
    <>
      <Impose kind="ban" player={report.player!} then={uphold} />
      <Impose kind="silence" player={report.player!} then={uphold} />
      <Resolve label="Uphold" report={report} status={UPHELD} />
      <Resolve label="Dismiss" report={report} status={DISMISSED} />
    </>
  );
}

function OneReport({ report }: { report: Report }) {
  const { player, playerName, cause, comment, lines, lineId, status, note } = report;
  return (
    <article class="report stack">
      <header class="heading">
        <span>
          <b>
            <PlayerLink player={player} />
          </b>
          {playerName !== player?.name && [", then called ", <bdi>{playerName}</bdi>]}
          {` · ${cause ? wordOf(ReportCause[cause]) : "Other"}`}
        </span>
        <Standing player={player!} />
      </header>
      {lines.length > 0 && (
        <ol class="evidence" aria-label="What they said">
          {lines.map(({ id, time, text }) => (
            <li key={id}>
              <small class="quiet">{timeOf(time)}</small>
              {id === lineId ? <mark dir="auto">{text}</mark> : <bdi>{text}</bdi>}
            </li>
          ))}
        </ol>
      )}
      <p>
        Reported by <PlayerLink player={report.reporter} />, {timeOf(report.createTime)}
        {report.tableId && [", at table ", <TableLink id={report.tableId} />]}
        {comment && [": ", <q dir="auto">{comment}</q>]}
      </p>
      <p class="quiet">
        {status !== OPEN &&
          `${wordOf(ReportStatus[status])} by ${keyName(report.resolvedBy)}, ${timeOf(report.resolveTime)}. `}
        {note && [<q dir="auto">{note}</q>, " "]}
        Kept until {timeOf(report.expireTime)}.
      </p>
      {may(Scope.MODERATION) && (
        <div class="buttons" key={status}>
          <Decisions report={report} />
        </div>
      )}
    </article>
  );
}

export function Reports({ filter }: { filter: { playerId?: string; status?: ReportStatus } }) {
  return (
    <Paged
      key={filter.status}
      ask={(paging) => host.listReports({ ...paging, ...filter })}
      items={(page) => page.reports}
      empty="There are no such reports."
    >
      {(reports) => reports.map((report) => <OneReport key={report.id} report={report} />)}
    </Paged>
  );
}

export function ReportsPage() {
  const [status, setStatus] = useState<ReportStatus>(OPEN);
  return (
    <>
      <h1>Reports</h1>
      <Box
        title="Newest first"
        action={<Select label="Status" value={status} options={STATUSES} onChange={setStatus} />}
      >
        <Reports filter={{ status }} />
      </Box>
    </>
  );
}
