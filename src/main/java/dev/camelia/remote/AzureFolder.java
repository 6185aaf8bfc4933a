package dev.camelia.remote;

import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import dev.camelia.inbox.Folder;
import dev.camelia.model.Failure;
import dev.camelia.model.Problem;
import dev.camelia.model.Remote;
import dev.camelia.model.Text;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.util.function.SingletonSupplier;

/** Blobs in an Azure container. A file's version is its ETag without quotes, which is how events name it. */
final class AzureFolder extends ObjectStore {
    private static final int PAGE = 5000;

    private final SingletonSupplier<BlobContainerClient> container;

    private AzureFolder(Remote.Azure azure, boolean deep) {
        super(azure, deep);
        container = SingletonSupplier.of(() -> connect(azure));
    }

    static Folder of(Remote.Azure azure, boolean deep) {
        return new AzureFolder(azure, deep);
    }

    private BlobContainerClient connect(Remote.Azure azure) {
        BlobContainerClientBuilder builder = new BlobContainerClientBuilder();
        try {
            builder.connectionString(azure.connectionString().reveal());
        } catch (RuntimeException e) {
            throw new Failure(
                    "the connection-string of " + address + " cannot be read",
                    "Copy it whole from the storage account's access keys or shared access signature.");
        }
        return builder.containerName(azure.host())
                // Nothing newer is needed, and emulators refuse versions that are newer than they are.
                .serviceVersion(BlobServiceVersion.V2023_11_03)
                .httpClient(new JdkHttpClientBuilder()
                        .connectionTimeout(timeout)
                        .responseTimeout(timeout)
                        .readTimeout(timeout)
                        .build())
                .retryOptions(new RequestRetryOptions(
                        RetryPolicyType.EXPONENTIAL,
                        3,
                        (Duration) null,
                        Duration.ofMillis(200),
                        Duration.ofSeconds(2),
                        null))
                .buildClient();
    }

    @Override
    boolean keys(String keyPrefix, boolean belowSlashes, Consumer<File> objects) {
        ListBlobsOptions options = new ListBlobsOptions()
                .setPrefix(keyPrefix.isEmpty() ? null : keyPrefix)
                .setMaxResultsPerPage(PAGE);
        try {
            for (BlobItem blob : belowSlashes
                    ? container.obtain().listBlobs(options, null)
                    : container.obtain().listBlobsByHierarchy("/", options, null)) {
                if (!blob.isPrefix()) {
                    BlobItemProperties facts = blob.getProperties();
                    objects.accept(file(
                            blob.getName(),
                            facts.getContentLength(),
                            facts.getLastModified().toInstant(),
                            facts.getETag()));
                }
            }
            return true;
        } catch (BlobStorageException e) {
            if (BlobErrorCode.CONTAINER_NOT_FOUND.equals(e.getErrorCode())) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public Optional<File> find(String name) {
        return attempt(Text.shorten(name, 200) + " cannot be looked up in " + address, () -> {
            try {
                BlobProperties facts =
                        container.obtain().getBlobClient(keyOf(name)).getProperties();
                return Optional.of(
                        file(name, facts.getBlobSize(), facts.getLastModified().toInstant(), facts.getETag()));
            } catch (BlobStorageException e) {
                if (BlobErrorCode.BLOB_NOT_FOUND.equals(e.getErrorCode())) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    private static File file(String name, long size, Instant modified, String entityTag) {
        return new File(name, size, modified, entityTag.replace("\"", ""));
    }

    @Override
    void download(File file, OutputStream out) {
        BlobRequestConditions thatVersion = new BlobRequestConditions().setIfMatch('"' + file.version() + '"');
        container
                .obtain()
                .getBlobClient(keyOf(file.name()))
                .downloadStreamWithResponse(out, null, null, thatVersion, false, downloadTimeout, Context.NONE);
    }

    @Override
    Optional<Problem> explain(Exception thrown) {
        return thrown instanceof BlobStorageException refused
                ? Optional.of(refusal(refused.getStatusCode(), Objects.toString(refused.getErrorCode(), "")))
                : Optional.empty();
    }
}
