package dev.camelia.bench.baseline;

import com.algolia.api.SearchClient;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.blob.models.BlobItem;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;

/** Downloads blobs and saves their records one blob at a time. Arguments: address, index, connection string, container. */
public final class BlobLoop {
    private BlobLoop() {}

    public static void main(String[] args) throws IOException {
        BlobContainerClient container = new BlobContainerClientBuilder()
                .connectionString(args[2])
                .serviceVersion(BlobServiceVersion.V2023_11_03)
                .containerName(args[3])
                .buildClient();
        ObjectMapper json = new ObjectMapper();
        try (SearchClient client = Clients.search(URI.create(args[0]))) {
            long task = 0;
            for (BlobItem blob : container.listBlobs()) {
                JsonNode content = json.readTree(container
                        .getBlobClient(blob.getName())
                        .downloadContent()
                        .toBytes());
                task = client.saveObjects(args[1], content.get("itemRecords"))
                        .get(0)
                        .getTaskID();
            }
            client.waitForTask(args[1], task);
        }
    }
}
