# docker compose up demo           the demo shop; its log prints the address to open
# docker compose --profile cluster up   two nodes on PostgreSQL that index config/sample into the local Algolia
x-node: &node
  build: .
  profiles: [cluster]
  command: [run, --config, /etc/camelia/cluster.yml]
  environment:
    STATE_PASSWORD: ${STATE_PASSWORD:-for-trying-only}
  volumes:
    - ./deploy/cluster.yml:/etc/camelia/cluster.yml:ro
    - ./config/sample:/drop:ro
  depends_on:
    postgres: {condition: service_healthy}
    algolia: {condition: service_started}

services:
  demo:
    build: .
    command: [demo, --host, 0.0.0.0, --port, "8080"]
    ports: ["127.0.0.1:8080:8080"]

  node1:
    <<: *node
    ports: ["127.0.0.1:8081:8080"]

  node2:
    <<: *node
    ports: ["127.0.0.1:8082:8080"]

  algolia:
    build: .
    profiles: [cluster]
    command: [local, --host, 0.0.0.0]
    healthcheck: {disable: true}

  postgres:
    image: postgres:17
    profiles: [cluster]
    environment:
      POSTGRES_USER: camelia
      POSTGRES_PASSWORD: ${STATE_PASSWORD:-for-trying-only}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, camelia]
      interval: 2s
      retries: 30
    volumes: ["state:/var/lib/postgresql/data"]

  # Azure Blob Storage for trying things out. The connection string is UseDevelopmentStorage=true.
  azurite:
    image: mcr.microsoft.com/azure-storage/azurite:3.35.0
    profiles: [azure]
    command: azurite-blob --blobHost 0.0.0.0 --location /data --disableTelemetry --skipApiVersionCheck
    ports: ["127.0.0.1:10000:10000"]
    volumes: ["blobs:/data"]

volumes:
  blobs:
  state:
