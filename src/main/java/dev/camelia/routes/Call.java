package dev.camelia.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Json;
import dev.camelia.model.Secret;
import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** A request to an endpoint that stands in for an Azure function, and so takes its key in the same two places. */
record Call(HttpServletRequest request) {
    boolean knows(Optional<Secret> secret) {
        // Keys are pasted into URLs as they are, where a plus sign reads as a space.
        Stream<String> offered = Stream.concat(
                Stream.ofNullable(request.getHeader("x-functions-key")),
                values("code").stream().limit(1).flatMap(code -> Stream.of(code, code.replace(' ', '+'))));
        return secret.isPresent()
                && offered.anyMatch(key -> MessageDigest.isEqual(
                        key.getBytes(UTF_8), secret.get().reveal().getBytes(UTF_8)));
    }

    /** Empty text if it is not given. */
    String parameter(String name) {
        List<String> values = values(name);
        if (values.size() > 1) {
            throw new BadUsage(name + " is given more than once", "Make one call for each.");
        }
        return values.isEmpty() ? "" : values.get(0);
    }

    // The servlet's own parameters would use up a body that was sent as a form.
    private List<String> values(String name) {
        return new HttpUrl.Builder()
                        .scheme("http")
                        .host("localhost")
                        .encodedQuery(request.getQueryString())
                        .build()
                        .queryParameterValues(name)
                        .stream()
                        .filter(Objects::nonNull)
                        .toList();
    }

    static ResponseEntity<byte[]> answer(int status, JsonNode body) {
        return ResponseEntity.status(status)
                .cacheControl(CacheControl.noStore())
                .contentType(MediaType.APPLICATION_JSON)
                .body(Json.bytes(body));
    }

    static ResponseEntity<byte[]> answer(int status, String message) {
        return answer(status, Json.object().put("message", message));
    }
}
