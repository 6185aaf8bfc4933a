package dev.camelia.algolia;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.model.Secret;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Derives a key that can do less than its parent. Algolia is not asked, and the parent cannot be read from it. */
public final class SecuredKey {
    private SecuredKey() {}

    /** @param restrictions such as {@code validUntil}, or any search parameter */
    public static String of(Secret parent, Map<String, String> restrictions) {
        String query = new TreeMap<>(restrictions)
                .entrySet().stream()
                        .map(entry -> entry.getKey() + "="
                                + URLEncoder.encode(entry.getValue(), UTF_8).replace("+", "%20"))
                        .collect(Collectors.joining("&"));
        return Base64.getEncoder().encodeToString((parent.sign(query) + query).getBytes(UTF_8));
    }
}
