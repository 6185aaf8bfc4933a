package dev.camelia.testing;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.util.function.SingletonSupplier;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A prefix in a new bucket of S3Proxy, which checks signatures as Amazon does. */
public final class S3Drop implements Drop.Store {
    private static final String VERSION = "4.1.0";
    private static final SingletonSupplier<Integer> PORT = SingletonSupplier.of(S3Drop::start);

    private final Relay relay = new Relay(PORT.obtain());
    private final String bucket = "b" + UUID.randomUUID();
    private final S3Client client = S3Client.builder()
            .endpointOverride(URI.create("http://127.0.0.1:" + PORT.obtain()))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("shop", PASSWORD)))
            .build();

    public S3Drop() {
        client.createBucket(request -> request.bucket(bucket));
    }

    private static int start() {
        Path folder = Programs.installed(
                "s3proxy-" + VERSION,
                into -> List.of(
                        "./mvnw",
                        "-B",
                        "-q",
                        "-Dquick",
                        "dependency:copy",
                        "-Dartifact=org.gaul:s3proxy:" + VERSION + ":jar:jar-with-dependencies",
                        "-DoutputDirectory=" + into));
        // Its jar has Jackson annotations that are older than its Jackson needs.
        String annotations = JsonCreator.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath();
        return Programs.serve(
                folder,
                port -> List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Ds3proxy.endpoint=http://127.0.0.1:" + port,
                        "-Ds3proxy.authorization=aws-v2-or-v4",
                        "-Ds3proxy.identity=shop",
                        "-Ds3proxy.credential=" + PASSWORD,
                        "-Djclouds.provider=transient",
                        "-Djclouds.identity=none",
                        "-Djclouds.credential=none",
                        "-cp",
                        annotations + ":s3proxy-" + VERSION + "-jar-with-dependencies.jar",
                        "org.gaul.s3proxy.Main",
                        "--properties",
                        "done"));
    }

    @Override
    public String place() {
        return place("");
    }

    public String place(String below) {
        return "{url: 's3://%s/in%s', endpoint: 'http://127.0.0.1:%d', access-key: shop, secret-key: %s}"
                .formatted(bucket, below, relay.port(), PASSWORD);
    }

    @Override
    public void put(String name, byte[] content) {
        client.putObject(request -> request.bucket(bucket).key("in/" + name), RequestBody.fromBytes(content));
    }

    @Override
    public void remove(String name) {
        client.deleteObject(request -> request.bucket(bucket).key("in/" + name));
    }

    @Override
    public void vanish() {
        client.listObjectsV2(request -> request.bucket(bucket))
                .contents()
                .forEach(object -> remove(object.key().substring("in/".length())));
        client.deleteBucket(request -> request.bucket(bucket));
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
        client.close();
        relay.close();
    }
}
