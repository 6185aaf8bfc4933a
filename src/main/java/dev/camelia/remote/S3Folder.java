package dev.camelia.remote;

import dev.camelia.inbox.Folder;
import dev.camelia.model.Problem;
import dev.camelia.model.Remote;
import dev.camelia.model.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * Objects in an S3 bucket. Camel's component does not say whether a listing was cut off, which here would mean
 * deletions, so its client is used directly.
 */
final class S3Folder extends ObjectStore {
    private final String bucket;
    private final S3Client client;

    private S3Folder(Remote.S3 s3, boolean deep) {
        super(s3, deep);
        bucket = s3.host();
        S3ClientBuilder builder = S3Client.builder()
                .defaultsMode(DefaultsMode.STANDARD)
                .region(Region.of(s3.region().orElse("us-east-1")))
                .credentialsProvider(credentials(s3))
                // Many compatible stores do not know Amazon's checksum headers.
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .httpClientBuilder(
                        Apache5HttpClient.builder().connectionTimeout(timeout).socketTimeout(timeout));
        s3.endpoint().ifPresent(endpoint -> builder.endpointOverride(endpoint).forcePathStyle(true));
        client = builder.build();
    }

    static Folder of(Remote.S3 s3, boolean deep) {
        return new S3Folder(s3, deep);
    }

    private static AwsCredentialsProvider credentials(Remote.S3 s3) {
        if (s3.accessKey().isEmpty()) {
            return DefaultCredentialsProvider.builder().build();
        }
        String id = s3.accessKey().get().reveal();
        String secret = s3.secretKey().orElseThrow().reveal();
        return StaticCredentialsProvider.create(s3.sessionToken()
                .<AwsCredentials>map(token -> AwsSessionCredentials.create(id, secret, token.reveal()))
                .orElseGet(() -> AwsBasicCredentials.create(id, secret)));
    }

    @Override
    boolean keys(String keyPrefix, boolean belowSlashes, Consumer<File> objects) {
        try {
            client.listObjectsV2Paginator(
                            request -> request.bucket(bucket).prefix(keyPrefix).delimiter(belowSlashes ? null : "/"))
                    .contents()
                    .forEach(object -> objects.accept(file(object)));
            return true;
        } catch (NoSuchBucketException e) {
            return false;
        }
    }

    // The tag alone would not show that the same bytes were written again.
    private static File file(S3Object object) {
        return new File(
                object.key(), object.size(), object.lastModified(), object.lastModified() + " " + object.eTag());
    }

    /** Asked as a listing, since a HEAD cannot tell a missing object from a missing bucket. */
    @Override
    public Optional<File> find(String name) {
        String key = keyOf(name);
        return attempt(
                Text.shorten(name, 200) + " cannot be looked up in " + address,
                () -> client
                        .listObjectsV2(
                                request -> request.bucket(bucket).prefix(key).maxKeys(1))
                        .contents()
                        .stream()
                        .filter(object -> object.key().equals(key))
                        .map(object -> named(file(object), name))
                        .findFirst());
    }

    @Override
    void download(File file, OutputStream out) throws IOException {
        String entityTag = file.version().substring(file.version().indexOf(' ') + 1);
        try (ResponseInputStream<GetObjectResponse> in = client.getObject(
                request -> request.bucket(bucket).key(keyOf(file.name())).ifMatch(entityTag))) {
            try {
                in.transferTo(out);
            } catch (IOException e) {
                // Closing would read the rest.
                in.abort();
                throw e;
            }
        }
    }

    @Override
    Optional<Problem> explain(Exception thrown) {
        return thrown instanceof AwsServiceException refused
                ? Optional.of(refusal(
                        refused.statusCode(),
                        Objects.toString(refused.awsErrorDetails().errorCode(), "")))
                : Optional.empty();
    }

    @Override
    public void close() {
        client.close();
    }
}
