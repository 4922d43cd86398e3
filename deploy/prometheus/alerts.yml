# docs/deploying.md says what to do about each. alerts.test.yml tests them.
groups:
  - name: cardhall
    rules:
      - alert: CardhallNoNodeReady
        expr: (sum(cardhall_ready) or vector(0)) == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "No node is ready, so nobody can play."

      - alert: CardhallNodeDown
        expr: up{job="cardhall"} == 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: CardhallNodeNotReady
        expr: cardhall_ready == 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} cannot write to the store."

      - alert: CardhallCallsFailing
        expr: >-
          sum(rate(cardhall_calls_total{code=~"INTERNAL|UNAVAILABLE"}[5m]))
          / sum(rate(cardhall_calls_total[5m])) > 0.05
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "Over 5% of calls fail."

      - alert: CardhallStoreFull
        expr: sum(rate(cardhall_store_errors_total{error="StoreFull"}[5m])) > 0
        labels: {severity: page}
        annotations:
          summary: "The store is full, and refuses moves."

      - alert: CardhallStoreSlow
        expr: >-
          histogram_quantile(0.99, sum by (le)
          (rate(cardhall_store_seconds_bucket{operation="commit"}[5m]))) > 0.25
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "Commits take over 250 ms."

      - alert: CardhallTailsLost
        expr: sum(increase(cardhall_lost_tails_total[15m])) > 0
        labels: {severity: ticket}
        annotations:
          summary: "The store has lost moves that it had acknowledged."

      - alert: CardhallDueWorkLate
        expr: >-
          histogram_quantile(0.99, sum by (le, queue)
          (rate(cardhall_due_work_lag_seconds_bucket[5m]))) > 2.5
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "Jobs of the queue {{ $labels.queue }} begin over 2.5 s late."

      - alert: CardhallJobsParked
        expr: max by (queue) (cardhall_parked_jobs) > 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "Jobs of the queue {{ $labels.queue }} have failed too often."

      - alert: CardhallWebhooksFailing
        expr: max(cardhall_failed_deliveries) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Some webhooks have not been delivered."

      - alert: CardhallArchiveDown
        expr: max(cardhall_archive_down) > 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "The archive does not answer, so finished tables pile up in the store."

      - alert: CardhallArchiveBehind
        expr: >-
          max(cardhall_archive_waiting) > 10000
          or max(cardhall_archive_waiting) > 0 unless sum(increase(cardhall_archived_total[5m])) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "What waits for the archive is not being copied, or not fast enough."

      # increase() alone would miss a fault from before a node's first scrape.
      - alert: CardhallGameFault
        expr: >-
          sum by (game) (cardhall_game_faults_total unless cardhall_game_faults_total offset 15m
          or increase(cardhall_game_faults_total[15m])) > 0
        labels: {severity: ticket}
        annotations:
          summary: "A fault in the code of {{ $labels.game }} has stopped a table."

      - alert: CardhallNodeOverloaded
        expr: histogram_quantile(0.99, rate(cardhall_event_loop_lag_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "The event loop of {{ $labels.instance }} runs over 250 ms late."
