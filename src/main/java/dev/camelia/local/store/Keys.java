package dev.camelia.local.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Parameters;
import dev.camelia.local.http.Request;
import dev.camelia.local.http.Trees;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.Base64;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The keys of an application. One that it has never heard of is an admin key, so that nothing needs setting up. */
public final class Keys {
    public static final String SEARCH_ONLY = "local-search-key";
    public static final String INVALID = "Invalid Application-ID or API key";

    private static final Pattern SECURED = Pattern.compile("(?s)([0-9a-f]{64})(.*)");

    private final Clock clock;
    private final Map<String, ObjectNode> keys = new LinkedHashMap<>();
    private final Set<String> deleted = new HashSet<>();

    Keys(Clock clock) {
        this.clock = clock;
        put(
                SEARCH_ONLY,
                Trees.object().put("description", "Search-only API Key").set("acl", Trees.array(List.of("search"))));
    }

    public void put(String key, ObjectNode entry) {
        keys.put(
                key,
                entry.put("value", key)
                        .put("createdAt", clock.millis())
                        .put("validity", entry.path("validity").asInt()));
    }

    public void delete(String key) {
        keys.remove(key);
        deleted.add(key);
    }

    public Optional<ObjectNode> find(String key) {
        return Optional.ofNullable(keys.get(key));
    }

    public Collection<ObjectNode> all() {
        return keys.values();
    }

    public Access accessOf(Request request) {
        String key = request.apiKey();
        if (request.appId().isEmpty() || key.isEmpty() || deleted.contains(key)) {
            throw request.line().equals("POST /1/events")
                    ? new ApiError(401, "Invalid credentials")
                    : ApiError.forbidden(INVALID);
        }
        Matcher secured = SECURED.matcher(decoded(key));
        if (!secured.matches()) {
            return find(key)
                    .map(entry -> access(entry, Trees.object(), request))
                    .orElse(Access.ADMIN);
        }
        ObjectNode parent = keys.values().stream()
                .filter(entry -> signature(entry.path("value").asText(), secured.group(2))
                        .equals(secured.group(1)))
                .findFirst()
                .orElseThrow(() -> ApiError.forbidden(INVALID));
        return access(parent, Parameters.decode(secured.group(2)), request);
    }

    private Access access(ObjectNode entry, ObjectNode restrictions, Request request) {
        long validity = entry.path("validity").asLong();
        if (validity > 0 && clock.millis() >= entry.path("createdAt").asLong() + validity * 1000) {
            throw ApiError.forbidden(INVALID);
        }
        if (restrictions.path("validUntil").asLong(Long.MAX_VALUE)
                < clock.instant().getEpochSecond()) {
            throw ApiError.badRequest("\"validUntil\" parameter expired (less than current date)");
        }
        if (!Access.fits(Trees.texts(entry.path("referers")), request.referer())) {
            throw ApiError.forbidden("Method not allowed with this referer");
        }
        List<List<String>> indices =
                List.of(Trees.texts(entry.path("indexes")), Trees.texts(restrictions.path("restrictIndices")));
        restrictions.remove(List.of("validUntil", "restrictIndices", "restrictSources"));
        return new Access(
                false,
                Set.copyOf(Trees.texts(entry.path("acl"))),
                indices,
                List.of(
                        restrictions,
                        Parameters.decode(entry.path("queryParameters").asText())),
                entry.path("maxHitsPerQuery").asInt());
    }

    private static String decoded(String key) {
        try {
            return new String(Base64.getDecoder().decode(key), UTF_8);
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }

    private static String signature(String parent, String restrictions) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(parent.getBytes(UTF_8), "HmacSHA256"));
            return HexFormat.of().formatHex(mac.doFinal(restrictions.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
