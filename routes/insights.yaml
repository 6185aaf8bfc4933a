# Sends stored Insights events, as many a request as Algolia takes. After a failure the bean waits longer each time.
- routeTemplate:
    id: insights
    parameters:
      - name: pipeline
    route:
      from:
        uri: "timer:{{pipeline}}.insights?period=250"
        steps:
          - loop:
              doWhile: true
              expression:
                method:
                  ref: "{{pipeline}}-insights"
                  method: hasDue
              steps:
                - bean:
                    ref: "{{pipeline}}-insights"
                    method: nextBatch
                - bean:
                    ref: "{{pipeline}}-insights"
                    method: send

# Turns dropped order files into stored events. Nothing in the folder is moved or changed.
- routeTemplate:
    id: orders
    parameters:
      - name: pipeline
    route:
      from:
        uri: "timer:{{pipeline}}.orders?period=1000"
        steps:
          - split:
              expression:
                method:
                  ref: "{{pipeline}}-orders"
                  method: settledFiles
              steps:
                - bean:
                    ref: "{{pipeline}}-orders"
                    method: take
