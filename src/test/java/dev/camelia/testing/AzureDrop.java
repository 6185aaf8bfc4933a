package dev.camelia.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.blob.options.BlobParallelUploadOptions;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.util.function.SingletonSupplier;

/** A new container in Microsoft's Azurite. Azurite has no Event Grid, so this makes the events that Azure would send. */
public final class AzureDrop implements Drop.Store {
    public static final String KEY = Base64.getEncoder().encodeToString(PASSWORD.getBytes(UTF_8));
    public static final String WEBHOOK_SECRET = "hook-s3cr3t";

    private static final String VERSION = "3.35.0";
    private static final SingletonSupplier<Integer> PORT = SingletonSupplier.of(AzureDrop::start);

    private final Relay relay = new Relay(PORT.obtain());
    private final BlobContainerClient container;

    public AzureDrop() {
        this("c");
    }

    /** @param ending of the container's name */
    public AzureDrop(String ending) {
        container = new BlobContainerClientBuilder()
                .connectionString(connection(PORT.obtain()))
                .serviceVersion(BlobServiceVersion.V2023_11_03)
                .containerName(UUID.randomUUID() + "-" + ending)
                .buildClient();
        container.create();
    }

    private static int start() {
        Path folder = Programs.installed(
                "azurite-" + VERSION,
                into -> List.of(
                        "npm",
                        "install",
                        "--prefix",
                        into.toString(),
                        "--ignore-scripts",
                        "--no-audit",
                        "--no-fund",
                        "azurite@" + VERSION));
        return Programs.serve(
                folder,
                port -> List.of(
                        "env",
                        "AZURITE_ACCOUNTS=shop:" + KEY,
                        "node",
                        "node_modules/.bin/azurite-blob",
                        "--blobHost",
                        "127.0.0.1",
                        "--blobPort",
                        Integer.toString(port),
                        "--inMemoryPersistence",
                        "--disableTelemetry",
                        "--silent"));
    }

    private static String connection(int port) {
        return "DefaultEndpointsProtocol=http;AccountName=shop;AccountKey=" + KEY + ";BlobEndpoint=http://127.0.0.1:"
                + port + "/shop;";
    }

    public BlobContainerClient container() {
        return container;
    }

    /** Reaches Azurite directly, so its downloads are not counted. */
    public String connection() {
        return connection(PORT.obtain());
    }

    @Override
    public String place() {
        return place("", "1h");
    }

    public String place(String path, String every) {
        return "{url: 'azure://%s%s', connection-string: '%s', webhook-secret: %s, every: %s}"
                .formatted(container.getBlobContainerName(), path, connection(relay.port()), WEBHOOK_SECRET, every);
    }

    @Override
    public void put(String name, byte[] content) {
        upload(name, content);
    }

    /** Returns the event, in the Event Grid schema. */
    public ObjectNode upload(String name, byte[] content) {
        String entityTag = container
                .getBlobClient(name)
                .uploadWithResponse(new BlobParallelUploadOptions(BinaryData.fromBytes(content)), null, Context.NONE)
                .getValue()
                .getETag();
        ObjectNode event = event("BlobCreated", name);
        event.withObjectProperty("data")
                .put("api", "PutBlob")
                .put("eTag", entityTag)
                .put("contentLength", content.length);
        return event;
    }

    public ObjectNode upload(String name, String content) {
        return upload(name, content.getBytes(UTF_8));
    }

    public ObjectNode event(String type, String name) {
        ObjectNode event = Json.object()
                .put("id", UUID.randomUUID().toString())
                .put("eventType", "Microsoft.Storage." + type)
                .put("eventTime", Instant.now().toString())
                .put(
                        "subject",
                        "/blobServices/default/containers/" + container.getBlobContainerName() + "/blobs/" + name);
        event.putObject("data").put("url", container.getBlobClient(name).getBlobUrl());
        return event;
    }

    @Override
    public void remove(String name) {
        container.getBlobClient(name).delete();
    }

    @Override
    public void vanish() {
        container.deleteIfExists();
    }

    @Override
    public void cutAt(Optional<String> text) {
        relay.cutAt = text;
    }

    @Override
    public int downloads() {
        return relay.downloads.get();
    }

    @Override
    public void close() {
        relay.close();
    }
}
