package dev.camelia.source.kontent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Address;
import dev.camelia.model.Document;
import dev.camelia.model.DocumentFormat;
import dev.camelia.model.Entry;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Link;
import dev.camelia.model.Mirror;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one blob says, in either generation, as the mirror keeps it.
 *
 * @param id the root item; empty for a delete that names none
 * @param cleared from when on a clear has taken its records away
 */
record Blob(
        String name,
        Action action,
        String id,
        String codename,
        String section,
        List<ObjectNode> records,
        Written written,
        Optional<Instant> cleared) {
    static final String OF_ITEM = "item";

    static final String HAS_CODENAME = "has";
    static final String DELETES_CODENAME = "deletes";
    static final String API = "API";

    private static final String IN_SECTION = "section";
    private static final Pattern ORDER_SUFFIX = Pattern.compile("_\\d+$");

    enum Action {
        /** Initialize and update alike: these are all of the item's records. */
        WRITE,
        DELETE_BY_ID,
        DELETE_BY_CODENAME
    }

    /** When it was written, in milliseconds; {@code announced} is zero if no event told of it. See {@link Document}. */
    record Written(long modified, long announced, long era) {}

    /** Azure's times are whole seconds. Within one, events decide, then listings, and then a delete is the later. */
    boolean isAfter(Blob other) {
        boolean bothAnnounced = written.announced() != 0 && other.written.announced() != 0;
        return Comparator.<Blob>comparingLong(blob -> blob.written.modified())
                        .thenComparingLong(blob -> bothAnnounced ? blob.written.announced() : 0)
                        .thenComparingLong(blob -> blob.written.era())
                        .thenComparing(Blob::action)
                        .thenComparing(Blob::name)
                        .compare(this, other)
                > 0;
    }

    /** The codenames by which a delete can mean a record. Terms and release notes have their own only in the objectID. */
    Set<String> codenamesOf(ObjectNode record) {
        return Stream.of(
                        codename,
                        record.path("codename").asText(""),
                        ORDER_SUFFIX
                                .matcher(record.path(IndexRecord.OBJECT_ID).asText())
                                .replaceFirst(""))
                .filter(Blob::isKey)
                .collect(Collectors.toSet());
    }

    Set<String> codenames() {
        return records.stream().flatMap(record -> codenamesOf(record).stream()).collect(Collectors.toSet());
    }

    /** Whether this delete by codename reaches another blob's records. A codename means nothing in another section. */
    boolean overrules(Blob other) {
        return isAfter(other)
                && (section.isEmpty() || other.section.isEmpty() || section.equalsIgnoreCase(other.section));
    }

    Blob clearedAt(Instant moment) {
        return new Blob(name, action, id, codename, section, records, written, Optional.of(moment));
    }

    DocumentFormat.Content content() {
        ObjectNode body = Json.object()
                .put("action", action.name())
                .put("id", id)
                .put("codename", codename)
                .put("section", section)
                .put("modified", written.modified())
                .put("announced", written.announced())
                .put("era", written.era());
        cleared.ifPresent(moment -> body.put("cleared", moment.toEpochMilli()));
        body.putArray("records").addAll(records);
        Stream<Link> own = switch (action) {
            case WRITE ->
                Stream.concat(
                        Stream.of(inSection(section)), codenames().stream().map(each -> new Link(HAS_CODENAME, each)));
            case DELETE_BY_CODENAME -> Stream.of(new Link(DELETES_CODENAME, codename));
            case DELETE_BY_ID -> Stream.empty();
        };
        return new DocumentFormat.Content(
                Json.bytes(body),
                Stream.concat(Stream.of(new Link(OF_ITEM, id)), own)
                        .filter(link -> isKey(link.target()))
                        .toList());
    }

    /** In any letter case, as Algolia matched the filter that IndexSync cleared with. */
    static Link inSection(String section) {
        return new Link(IN_SECTION, section.toLowerCase(Locale.ROOT));
    }

    static Blob of(Entry entry) {
        JsonNode body = Json.parse(entry.body());
        return new Blob(
                entry.address().key(),
                Action.valueOf(body.path("action").asText()),
                body.path("id").asText(),
                body.path("codename").asText(),
                body.path("section").asText(),
                body.path("records").valueStream().map(ObjectNode.class::cast).toList(),
                new Written(
                        body.path("modified").asLong(),
                        body.path("announced").asLong(),
                        body.path("era").asLong()),
                Optional.ofNullable(body.get("cleared")).map(moment -> Instant.ofEpochMilli(moment.asLong())));
    }

    static List<Blob> at(List<Address> addresses, Mirror mirror) {
        return addresses.stream()
                .flatMap(address -> mirror.get(Document.KIND, address.key()).stream())
                .map(Blob::of)
                .toList();
    }

    private static boolean isKey(String text) {
        return !text.isEmpty() && Address.storable(text);
    }
}
