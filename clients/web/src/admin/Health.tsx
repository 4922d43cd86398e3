import { NoticeKind, Scope } from "@cardhall/client";
import { useBeat } from "../api/hooks";
import { Act, Box, Facts, Paged, Refusal, Rows, useFresh } from "./parts";
import { feed, host, may } from "./session";
import { timeOf, wordOf } from "./words";

const REFRESH_MS = 5000;

function State({ trouble, children }: { trouble: boolean; children: string }) {
  return <span class={`badge ${trouble ? "bad" : "good"}`}>{children}</span>;
}

function Node() {
  const { value: node, error } = useFresh(() => host.getHealth({}), [useBeat(REFRESH_MS)]);
  return (
    <Box title="This node">
      <Refusal error={error} />
      {node && (
        <Facts
          facts={{
            Store: <State trouble={node.notReady !== ""}>{wordOf(node.notReady || "ready")}</State>,
            Archive: node.hasArchive ? (
              <State trouble={node.archiveDown}>{node.archiveDown ? "Does not answer" : "Ready"}</State>
            ) : (
              "None"
            ),
            Machine: node.hostname,
            Version: node.version,
            Started: timeOf(node.startTime),
            "Open streams": node.openStreams,
            "Open sockets": node.openSockets,
            "Live tables, on all nodes": node.liveTables,
            "Waiting for the archive": node.archiveWaiting,
            "Parked jobs": node.parkedJobs,
            "Failed webhooks": node.failedDeliveries,
          }}
        />
      )}
    </Box>
  );
}

function ParkedJobs() {
  const retry = may(Scope.OPERATIONS) && (
    <Act label="Retry all" question="Retry all parked jobs?" act={() => host.retryParkedWork({})}>
      <p>Each has failed eight times. The log says why, so mend that first.</p>
    </Act>
  );
  return (
    <Box title="Parked jobs" action={retry}>
      <Paged ask={host.listParkedJobs} items={(page) => page.jobs} empty="No job is parked.">
        {(jobs) => (
          <Rows heads={["Job", "Queue"]} rows={jobs.map(({ name, queue }) => [name, name, queue])} />
        )}
      </Paged>
    </Box>
  );
}

function FailedWebhooks() {
  const retry = (label: string, question: string, ids: string[]) => (
    <Act {...{ label, question }} act={() => feed.retryDeliveries({ ids })} />
  );
  return (
    <Box title="Failed webhooks" action={retry("Retry all", "Send all failed webhooks again?", [])}>
      <Paged ask={feed.listFailedDeliveries} items={(page) => page.deliveries} empty="No webhook has failed.">
        {(deliveries) => (
          <Rows
            heads={["URL", "Notice", "Attempts", "Last error", "Next attempt", ""]}
            rows={deliveries.map(({ id, url, notice, attempts, lastError, nextAttemptTime }) => [
              id,
              url,
              wordOf(NoticeKind[notice?.kind ?? 0]),
              attempts,
              lastError,
              timeOf(nextAttemptTime),
              retry("Retry", "Send this webhook again?", [id]),
            ])}
          />
        )}
      </Paged>
    </Box>
  );
}

export function HealthPage() {
  return (
    <>
      <h1>Health</h1>
      {may(Scope.READ, Scope.OPERATIONS) && [<Node />, <ParkedJobs />]}
      {may(Scope.FEED) && <FailedWebhooks />}
    </>
  );
}
