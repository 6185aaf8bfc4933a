package dev.camelia.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.zip.GZIPOutputStream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.util.DigestUtils;

/** A file of the bundle, packed once. */
record Asset(MediaType type, byte[] plain, byte[] packed, String tag) {
    static Asset load(String name) {
        try {
            byte[] plain = new ClassPathResource("storefront/" + name).getContentAsByteArray();
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream gzip = new GZIPOutputStream(packed)) {
                gzip.write(plain);
            }
            MediaType type = new MediaType(MediaTypeFactory.getMediaType(name).orElseThrow(), UTF_8);
            return new Asset(type, plain, packed.toByteArray(), "W/\"" + DigestUtils.md5DigestAsHex(plain) + '"');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ResponseEntity<byte[]> answer(boolean gzip) {
        ResponseEntity.BodyBuilder answer = ResponseEntity.ok()
                .contentType(type)
                .eTag(tag)
                .varyBy("Accept-Encoding")
                .cacheControl(CacheControl.maxAge(Duration.ofMinutes(10)).cachePublic());
        return gzip ? answer.header("Content-Encoding", "gzip").body(packed) : answer.body(plain);
    }
}
