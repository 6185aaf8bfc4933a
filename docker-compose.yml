# docker compose up demo           the demo shop; its log prints the address to open
# docker compose --profile cluster up   two nodes on PostgreSQL that index config/sample into the local Algolia
# docker compose --profile tables up    MariaDB and PostgreSQL on loopback, for the magento and sql sources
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
    profiles: [cluster, tables]
    ports: ["127.0.0.1:${POSTGRES_PORT:-55432}:5432"]
    environment:
      POSTGRES_USER: camelia
      POSTGRES_PASSWORD: ${STATE_PASSWORD:-for-trying-only}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, camelia]
      interval: 2s
      retries: 30
    volumes: ["state:/var/lib/postgresql/data"]

  # A database for trying the magento and sql sources.
  # The url is jdbc:mariadb://127.0.0.1:3306/shop, and the user camelia may only read.
  mariadb:
    image: mariadb:10.11
    profiles: [tables]
    environment:
      MARIADB_DATABASE: shop
      MARIADB_ROOT_PASSWORD: ${DB_PASSWORD:-for-trying-only}
    configs: [{source: mariadb-reader, target: /docker-entrypoint-initdb.d/reader.sql}]
    healthcheck:
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]
      interval: 2s
      retries: 30
    ports: ["127.0.0.1:3306:3306"]
    volumes: ["shop:/var/lib/mysql"]

  # Azure Blob Storage for trying things out. The connection string is UseDevelopmentStorage=true.
  azurite:
    image: mcr.microsoft.com/azure-storage/azurite:3.35.0
    profiles: [azure]
    command: azurite-blob --blobHost 0.0.0.0 --location /data --disableTelemetry --skipApiVersionCheck
    ports: ["127.0.0.1:10000:10000"]
    volumes: ["blobs:/data"]

configs:
  mariadb-reader:
    content: |
      CREATE USER camelia IDENTIFIED BY '${DB_PASSWORD:-for-trying-only}';
      GRANT SELECT ON shop.* TO camelia;

volumes:
  blobs:
  shop:
  state:
