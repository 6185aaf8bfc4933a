# How marked units reach Algolia. An exchange carries a chunk of about one batch, and several are under way at once.
# To change these templates, put a copy of this file in a `routes` folder beside your configuration.

# There are two lanes. Changes get two thirds of an application's capacity while bulk work wants more.
- routeTemplate:
    id: send
    parameters:
      - name: pipeline
      - name: lane
    route:
      from:
        uri: "engine:{{pipeline}}/{{lane}}"
        steps:
          - loop:
              doWhile: true
              expression:
                simple:
                  expression: "${body.isFilling}"
              steps:
                - bean:
                    ref: "{{pipeline}}-sender"
                    method: build
                - to:
                    uri: "direct:{{pipeline}}.sanitize"
                - to:
                    uri: "direct:{{pipeline}}.aggregate"
          - to:
              uri: "direct:{{pipeline}}.dispatch"

# The pipeline's mapping, and the size limit.
- routeTemplate:
    id: sanitize
    parameters:
      - name: pipeline
    route:
      from:
        uri: "direct:{{pipeline}}.sanitize"
        steps:
          - bean:
              ref: "{{pipeline}}-sender"
              method: shape

# Adds to the chunk what differs from the ledger. Camel's own aggregator would queue batches without bound.
- routeTemplate:
    id: aggregate
    parameters:
      - name: pipeline
    route:
      from:
        uri: "direct:{{pipeline}}.aggregate"
        steps:
          - bean:
              ref: "{{pipeline}}-sender"
              method: diff

# Writes down what leaves, sends each batch through the Algolia bean, and stores what came of it.
- routeTemplate:
    id: dispatch
    parameters:
      - name: pipeline
    route:
      from:
        uri: "direct:{{pipeline}}.dispatch"
        steps:
          - split:
              stopOnException: true
              expression:
                method:
                  ref: "{{pipeline}}-sender"
                  method: depart
              steps:
                - bean:
                    ref: "{{pipeline}}-sender"
                    method: dispatch
          - bean:
              ref: "{{pipeline}}-sender"
              method: confirm
