# Work on whole indices. To change these templates, put a copy of this file in a `routes` folder beside your configuration.

# Before records flow: takes over an index that has records, and sends settings, synonyms, rules and replicas.
- routeTemplate:
    id: setup
    parameters:
      - name: pipeline
    route:
      from:
        uri: "engine:{{pipeline}}/setup"
        steps:
          - bean:
              ref: "{{pipeline}}-groundwork"
              method: step

# One exchange for each step of a reindex. Its records go through the bulk lane of the send route, which is
# throttled to a third of the application's capacity while changes are waiting.
- routeTemplate:
    id: reindex
    parameters:
      - name: pipeline
    route:
      from:
        uri: "engine:{{pipeline}}/reindex"
        steps:
          - choice:
              when:
                - expression:
                    simple:
                      expression: "${body.isOfTheSwap}"
                  steps:
                    - to:
                        uri: "direct:{{pipeline}}.swap"
              otherwise:
                steps:
                  - bean:
                      ref: "{{pipeline}}-reindexer"
                      method: step

# Drains the sending, copies the settings again, counts, moves, and makes the temporary ledger the live one.
- routeTemplate:
    id: swap
    parameters:
      - name: pipeline
    route:
      from:
        uri: "direct:{{pipeline}}.swap"
        steps:
          - bean:
              ref: "{{pipeline}}-reindexer"
              method: step

# Compares the indices with a fresh build.
- routeTemplate:
    id: verify
    parameters:
      - name: pipeline
    route:
      from:
        uri: "engine:{{pipeline}}/verify"
        steps:
          - bean:
              ref: "{{pipeline}}-verifier"
              method: verify

# Asks for a reindex or a verify on the configured schedule.
- routeTemplate:
    id: schedule
    parameters:
      - name: pipeline
      - name: kind
      - name: timer
    route:
      from:
        uri: "{{timer}}"
        steps:
          - bean:
              ref: "{{pipeline}}-schedule-{{kind}}"
              method: run
