services:
  # Azure Blob Storage for trying things out. The connection string is UseDevelopmentStorage=true.
  azurite:
    image: mcr.microsoft.com/azure-storage/azurite:3.35.0
    command: azurite-blob --blobHost 0.0.0.0 --location /data --disableTelemetry --skipApiVersionCheck
    ports: ["127.0.0.1:10000:10000"]
    volumes: ["azurite:/data"]

volumes:
  azurite:
