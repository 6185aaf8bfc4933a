package dev.camelia.routes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Address;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Remote;
import dev.camelia.model.Text;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an Event Grid event, in either schema, says of a blob. Its URL is never used.
 *
 * @param version the ETag without quotes, or empty
 */
record BlobEvent(String container, String blob, String version, Instant at) {
    private static final Pattern SUBJECT = Pattern.compile("(?s)/blobServices/default/containers/([^/]+)/blobs/(.+)");
    private static final Set<String> CHANGES =
            Set.of("Microsoft.Storage.BlobCreated", "Microsoft.Storage.BlobDeleted", "Microsoft.Storage.BlobRenamed");
    /** These announce the empty blob with which an upload begins. */
    private static final Set<String> PLACEHOLDERS = Set.of("CreateFile", "SftpCreate");

    static String typeOf(JsonNode event) {
        return event.path(event.has("specversion") ? "type" : "eventType").asText();
    }

    /** Empty for an event that changes no blob's content. */
    static Optional<BlobEvent> of(JsonNode event) {
        if (typeOf(event).isEmpty()) {
            throw new BadUsage("an event has no type", "Send the Event Grid or the CloudEvents 1.0 schema.");
        }
        JsonNode data = event.path("data");
        if (!CHANGES.contains(typeOf(event))
                || PLACEHOLDERS.contains(data.path("api").asText())) {
            return Optional.empty();
        }
        Matcher subject = SUBJECT.matcher(event.path("subject").asText());
        if (!subject.matches() || !Address.storable(subject.group(2))) {
            throw new BadUsage(
                    "an event's subject names no blob",
                    "Write it as /blobServices/default/containers/NAME/blobs/NAME.");
        }
        String container = subject.group(1);
        try {
            Instant at = OffsetDateTime.parse(event.path(event.has("specversion") ? "time" : "eventTime")
                            .asText())
                    .toInstant();
            return Optional.of(new BlobEvent(
                    container,
                    subject.group(2),
                    Text.shorten(data.path("eTag").asText().replace("\"", ""), 100),
                    Instant.ofEpochMilli(at.toEpochMilli())));
        } catch (DateTimeParseException | ArithmeticException withoutTime) {
            return Optional.of(new BlobEvent(container, subject.group(2), "", Instant.EPOCH));
        }
    }

    /** The blob's name in a place, if it lies there. */
    Optional<String> nameIn(Remote.Azure place) {
        String path = place.uri().getPath().replaceAll("^/|/$", "");
        // An HTTP client would resolve such a name to a blob outside the place.
        if (!container.equals(place.host()) || ("/" + blob.replace('\\', '/') + "/").matches("(?s).*/\\.{0,2}/.*")) {
            return Optional.empty();
        } else if (path.isEmpty() || blob.startsWith(path + "/")) {
            return Optional.of(blob.substring(path.isEmpty() ? 0 : path.length() + 1));
        }
        return blob.equals(path) ? Optional.of(blob.substring(blob.lastIndexOf('/') + 1)) : Optional.empty();
    }
}
