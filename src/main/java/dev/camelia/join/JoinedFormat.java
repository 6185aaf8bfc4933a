package dev.camelia.join;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Document;
import dev.camelia.model.DocumentFormat;
import dev.camelia.model.Edit;
import dev.camelia.model.Edits;
import dev.camelia.model.Entry;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.model.Marks;
import dev.camelia.model.Mirror;
import dev.camelia.model.Part;
import dev.camelia.model.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hands each file, edit and entry to the side file that it belongs to, or else to the source's own format. */
class JoinedFormat implements FileFormat {
    private final Optional<FileFormat> own;
    private final Map<String, FileFormat> sides = new LinkedHashMap<>();

    private JoinedFormat(Optional<FileFormat> own, List<SideFile> sides) {
        this.own = own;
        sides.forEach(side -> this.sides.put(side.kind, side));
    }

    static FileFormat of(Optional<FileFormat> own, List<SideFile> sides) {
        return own.orElse(null) instanceof DocumentFormat documents
                ? new WithDocuments(documents, sides)
                : new JoinedFormat(own, sides);
    }

    @Override
    public FileFormat own() {
        return own.orElse(this);
    }

    private FileFormat ownerOf(String kindOrLocation) {
        return Optional.ofNullable(sides.get(kindOrLocation)).or(() -> own).orElseThrow();
    }

    @Override
    public List<Location> locations() {
        return Stream.concat(own.stream(), sides.values().stream())
                .flatMap(format -> format.locations().stream())
                .toList();
    }

    /** The source's alone, so that a new join does not have its exports read again. */
    @Override
    public String fingerprint() {
        return own.map(FileFormat::fingerprint).orElse("");
    }

    @Override
    public String fingerprint(Location location) {
        return ownerOf(location.name()).fingerprint(location);
    }

    @Override
    public void read(Part part, Edits edits) throws IOException {
        ownerOf(part.location().name()).read(part, edits);
    }

    @Override
    public void survey(String input, List<Part> parts) {
        // An archive without entries does not tell where it lay, and is of no use to a side file either.
        parts.stream()
                .findFirst()
                .map(part -> ownerOf(part.location().name()))
                .or(() -> own)
                .orElseGet(() -> sides.values().iterator().next())
                .survey(input, parts);
    }

    @Override
    public List<Problem> check(Map<Location, List<String>> brought) {
        return own.map(format -> format.check(brought)).orElse(List.of());
    }

    @Override
    public void lacks(List<String> lacked, List<String> held, Mirror mirror, Edits edits) {
        own.ifPresent(format -> format.lacks(lacked, held, mirror, edits));
    }

    @Override
    public void receive(ObjectNode record, Edits edits) {
        own.ifPresentOrElse(format -> format.receive(record, edits), () -> FileFormat.super.receive(record, edits));
    }

    @Override
    public Optional<Edit.Put> combine(Optional<byte[]> previous, List<Edit> edits) {
        return ownerOf(edits.get(0).address().kind()).combine(previous, edits);
    }

    @Override
    public Optional<String> remark(List<Edit> edits) {
        return ownerOf(edits.get(0).address().kind()).remark(edits);
    }

    @Override
    public void affected(List<Entry> changed, Mirror mirror, Marks marks) {
        changed.stream()
                .collect(Collectors.groupingBy(entry ->
                        Optional.ofNullable(sides.get(entry.address().kind())).or(() -> own)))
                .forEach((owner, entries) -> owner.ifPresent(format -> format.affected(entries, mirror, marks)));
    }

    private static final class WithDocuments extends JoinedFormat implements DocumentFormat {
        private final DocumentFormat documents;

        WithDocuments(DocumentFormat documents, List<SideFile> sides) {
            super(Optional.of(documents), sides);
            this.documents = documents;
        }

        @Override
        public void read(Part part, Edits edits) {
            try {
                super.read(part, edits);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public Content read(Document document) {
            return documents.read(document);
        }

        @Override
        public void obey(JsonNode order, Mirror mirror, Instant now, BiConsumer<String, Content> rewritten) {
            documents.obey(order, mirror, now, rewritten);
        }
    }
}
