# Example rules for Prometheus. Every node reports every pipeline's gauges, hence the max.
groups:
  - name: camelia
    rules:
      - alert: CameliaNotRunning
        expr: max by (pipeline) (camelia_running) == 0 or absent(camelia_running)
        for: 2m
        annotations:
          summary: "No service runs the pipeline {{ $labels.pipeline }}"
      - alert: CameliaBehind
        expr: max by (pipeline) (camelia_oldest_change_age_seconds) > 300
        for: 1m
        annotations:
          summary: "A change to {{ $labels.pipeline }} has waited {{ $value | humanizeDuration }}"
      - alert: CameliaFailing
        expr: max by (pipeline) (camelia_failing) == 1
        for: 5m
        annotations:
          summary: "{{ $labels.pipeline }} is failing"
      - alert: CameliaHeld
        expr: max by (pipeline) (camelia_held) > 0
        for: 15m
        annotations:
          summary: "{{ $labels.pipeline }} holds {{ $value }} records, rows or files"
      - alert: CameliaLeftPaused
        expr: max by (pipeline) (camelia_paused) == 1
        for: 1h
        annotations:
          summary: "{{ $labels.pipeline }} has been paused for an hour"
      # A run happens only when there is work, so this suits a catalog that changes every day.
      - alert: CameliaNoRun
        expr: time() - max by (pipeline) (camelia_last_success_timestamp_seconds) > 26 * 3600
        for: 15m
        annotations:
          summary: "{{ $labels.pipeline }} has had no good run for a day"
