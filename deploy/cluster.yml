# The two nodes of docker-compose.yml.
state: jdbc:postgresql://postgres/camelia?user=camelia&password=${STATE_PASSWORD}
server: {host: 0.0.0.0}
algolia: {app-id: local, api-key: local-admin-key, url: "http://algolia:8181"}
pipelines:
  teas:
    source: {type: feed, snapshots: /drop, id: SKU}
  tea-names:
    source: {type: feed, snapshots: /drop, id: SKU}
    only: [Name]
