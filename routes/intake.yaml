# How input becomes marked units. Each pipeline gets its own routes from these templates.
# To change them, put a copy of this file in a `routes` folder beside your configuration.

# Lists one location on the pipeline's schedule. Nothing there is moved or changed.
- routeTemplate:
    id: poll
    parameters:
      - name: pipeline
      - name: location
      - name: timer
    route:
      from:
        uri: "{{timer}}"
        steps:
          - setBody:
              expression:
                constant:
                  expression: "{{location}}"
          - filter:
              expression:
                method:
                  ref: "{{pipeline}}-intake"
                  method: hasNews
              steps:
                - to:
                    uri: "direct:{{pipeline}}.intake"

# Asks a live system, such as a database, what has changed since our cursor.
- routeTemplate:
    id: watch
    parameters:
      - name: pipeline
      - name: watch
      - name: timer
    route:
      from:
        uri: "{{timer}}"
        steps:
          - setBody:
              expression:
                constant:
                  expression: "{{watch}}"
          - bean:
              ref: "{{pipeline}}-intake"
              method: look

# Looks at everything once: at start, when a sync is asked for, and while a file settles.
- routeTemplate:
    id: sync
    parameters:
      - name: pipeline
    route:
      from:
        uri: "engine:{{pipeline}}/rounds"
        steps:
          - setProperty:
              name: round
              expression:
                simple:
                  expression: "${body}"
          - to:
              uri: "direct:{{pipeline}}.intake"
          - bean:
              ref: "{{pipeline}}-intake"
              method: finishRound

# Takes the files whose turn it is, one after another.
- routeTemplate:
    id: intake
    parameters:
      - name: pipeline
    route:
      from:
        uri: "direct:{{pipeline}}.intake"
        steps:
          - bean:
              ref: "{{pipeline}}-intake"
              method: open
          - doTry:
              steps:
                - loop:
                    doWhile: true
                    expression:
                      method:
                        ref: "{{pipeline}}-intake"
                        method: nextFile
                    steps:
                      - to:
                          uri: "direct:{{pipeline}}.consume"
              doCatch:
                - exception:
                    - java.lang.Exception
                  steps:
                    - bean:
                        ref: "{{pipeline}}-intake"
                        method: noteFailure
          - bean:
              ref: "{{pipeline}}-intake"
              method: shut

# One file. Its entries, its marks and its consumed mark take effect in one commit, or not at all.
- routeTemplate:
    id: consume
    parameters:
      - name: pipeline
    route:
      from:
        uri: "direct:{{pipeline}}.consume"
        steps:
          - doTry:
              steps:
                - idempotentConsumer:
                    idempotentRepository: "{{pipeline}}-consumed"
                    eager: false
                    skipDuplicate: false
                    expression:
                      header:
                        expression: CameliaFileKey
                    steps:
                      - choice:
                          when:
                            - expression:
                                exchangeProperty:
                                  expression: CamelDuplicateMessage
                              steps:
                                - bean:
                                    ref: "{{pipeline}}-intake"
                                    method: skipDuplicate
                          otherwise:
                            steps:
                              - to:
                                  uri: "direct:{{pipeline}}.unzip"
                              - bean:
                                  ref: "{{pipeline}}-intake"
                                  method: commit
              doCatch:
                - exception:
                    - java.lang.Exception
                  steps:
                    - bean:
                        ref: "{{pipeline}}-intake"
                        method: hold
              doFinally:
                steps:
                  - bean:
                      ref: "{{pipeline}}-intake"
                      method: closeFile

# Splits an archive into its entries, which the source reads as streams. A plain file is its own only entry.
- routeTemplate:
    id: unzip
    parameters:
      - name: pipeline
    route:
      from:
        uri: "direct:{{pipeline}}.unzip"
        steps:
          - split:
              stopOnException: true
              expression:
                method:
                  ref: "{{pipeline}}-intake"
                  method: entries
              steps:
                - bean:
                    ref: "{{pipeline}}-intake"
                    method: read
