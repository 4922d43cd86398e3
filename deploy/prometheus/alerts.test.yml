# promtool test rules alerts.test.yml. Each alert is quiet at 20 minutes, and fires at 40.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - interval: 1m
    input_series:
      - {series: 'cardhall_ready{instance="a"}', values: 1x20 0x20}
      - {series: 'cardhall_ready{instance="b"}', values: 0x40}
    alert_rule_test:
      - {alertname: CardhallNoNodeReady, eval_time: 20m}
      - alertname: CardhallNoNodeReady
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "No node is ready, so nobody can play."}

  - interval: 1m
    input_series:
      - {series: 'up{job="cardhall",instance="a"}', values: 1x20 0x20}
    alert_rule_test:
      - {alertname: CardhallNodeDown, eval_time: 20m}
      - alertname: CardhallNodeDown
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket, job: cardhall, instance: a}
            exp_annotations: {summary: "a does not answer."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_ready{instance="a"}', values: 1x20 0x20}
    alert_rule_test:
      - {alertname: CardhallNodeNotReady, eval_time: 20m}
      - alertname: CardhallNodeNotReady
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket, instance: a}
            exp_annotations: {summary: "a cannot write to the store."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_calls_total{code="OK"}', values: 0+100x40}
      - {series: 'cardhall_calls_total{code="ABORTED"}', values: 0+50x40}
      - {series: 'cardhall_calls_total{code="UNAVAILABLE"}', values: 0+1x20 70+50x20}
    alert_rule_test:
      - {alertname: CardhallCallsFailing, eval_time: 20m}
      - alertname: CardhallCallsFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "Over 5% of calls fail."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_store_errors_total{error="StoreUnavailable"}', values: 0+1x40}
      - {series: 'cardhall_store_errors_total{error="StoreFull"}', values: 0x37 50x2}
    alert_rule_test:
      - {alertname: CardhallStoreFull, eval_time: 20m}
      - alertname: CardhallStoreFull
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "The store is full, and refuses moves."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_store_seconds_bucket{operation="commit",le="0.1"}', values: 0+60x20 1200x20}
      - {series: 'cardhall_store_seconds_bucket{operation="commit",le="1"}', values: 0+60x40}
      - {series: 'cardhall_store_seconds_bucket{operation="commit",le="+Inf"}', values: 0+60x40}
    alert_rule_test:
      - {alertname: CardhallStoreSlow, eval_time: 20m}
      - alertname: CardhallStoreSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "Commits take over 250 ms."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_lost_tails_total', values: 0x30 3x10}
    alert_rule_test:
      - {alertname: CardhallTailsLost, eval_time: 20m}
      - alertname: CardhallTailsLost
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "The store has lost moves that it had acknowledged."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_due_work_lag_seconds_bucket{queue="clocks",le="1"}', values: 0+60x20 1200x20}
      - {series: 'cardhall_due_work_lag_seconds_bucket{queue="clocks",le="5"}', values: 0+60x40}
      - {series: 'cardhall_due_work_lag_seconds_bucket{queue="clocks",le="+Inf"}', values: 0+60x40}
    alert_rule_test:
      - {alertname: CardhallDueWorkLate, eval_time: 20m}
      - alertname: CardhallDueWorkLate
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket, queue: clocks}
            exp_annotations: {summary: "Jobs of the queue clocks begin over 2.5 s late."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_parked_jobs{queue="work",instance="a"}', values: 0x20 2x20}
    alert_rule_test:
      - {alertname: CardhallJobsParked, eval_time: 20m}
      - alertname: CardhallJobsParked
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket, queue: work}
            exp_annotations: {summary: "Jobs of the queue work have failed too often."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_game_faults_total{game="scarto"}', values: 1x40}
      - {series: 'cardhall_game_faults_total{game="rose"}', values: _x30 1x10}
    alert_rule_test:
      - {alertname: CardhallGameFault, eval_time: 20m}
      - alertname: CardhallGameFault
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket, game: rose}
            exp_annotations: {summary: "A fault in the code of rose has stopped a table."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_event_loop_lag_seconds_bucket{instance="a",le="0.1"}', values: 0+60x20 1200x20}
      - {series: 'cardhall_event_loop_lag_seconds_bucket{instance="a",le="1"}', values: 0+60x40}
      - {series: 'cardhall_event_loop_lag_seconds_bucket{instance="a",le="+Inf"}', values: 0+60x40}
    alert_rule_test:
      - {alertname: CardhallNodeOverloaded, eval_time: 20m}
      - alertname: CardhallNodeOverloaded
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket, instance: a}
            exp_annotations: {summary: "The event loop of a runs over 250 ms late."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_failed_deliveries{instance="a"}', values: 0x10 3x30}
    alert_rule_test:
      - {alertname: CardhallWebhooksFailing, eval_time: 20m}
      - alertname: CardhallWebhooksFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "Some webhooks have not been delivered."}

  - interval: 1m
    input_series:
      - {series: 'cardhall_archive_down{instance="a"}', values: 0x20 1x30}
      - {series: 'cardhall_archive_waiting{instance="a"}', values: 5x50}
      - {series: 'cardhall_archived_total{instance="a",kind="match"}', values: 0+9x20 180x30}
    alert_rule_test:
      - {alertname: CardhallArchiveDown, eval_time: 22m}
      - {alertname: CardhallArchiveBehind, eval_time: 22m}
      - alertname: CardhallArchiveDown
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "The archive does not answer, so finished tables pile up in the store."}
      - alertname: CardhallArchiveBehind
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "What waits for the archive is not being copied, or not fast enough."}
