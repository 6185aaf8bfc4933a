package dev.camelia.inbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.camelia.model.BadInput;
import dev.camelia.model.Location;
import dev.camelia.model.Part;
import dev.camelia.model.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ChecksumInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** The parts of one file: itself, or the entries of its archive. */
public final class Unpacked implements AutoCloseable {
    public static final int MAX_ENTRIES = 200_000;
    /** Real catalogs shrink some 10 to 100 times. Deflate can reach 1,000. */
    public static final int MAX_RATIO = 500;

    private static final long ALWAYS_ALLOWED_BYTES = 32L << 20;
    private static final long SMALLEST_ENTRY_BYTES = 46;
    private static final Pattern LEAVES_ARCHIVE = Pattern.compile("^/|^[A-Za-z]:|(^|/)\\.\\.(/|$)");

    private interface Opener {
        InputStream open() throws IOException;
    }

    private final Location location;
    private final String name;
    private final Path file;
    private final long allowedBytes;
    private final Map<String, Long> unpackedBytes = new HashMap<>();
    private long total;
    private @Nullable ZipFile zip;

    public Unpacked(Location location, String name, Path file) throws IOException {
        this.location = location;
        this.name = name;
        this.file = file;
        allowedBytes = Math.max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * Files.size(file));
    }

    /** Whether the file's packing shows that it is complete. */
    boolean isSealed() {
        return endsWith(name, ".zip") || endsWith(name, ".gz");
    }

    /** In name order. */
    public List<Part> parts() {
        if (!endsWith(name, ".zip")) {
            return List.of(new Piece(name, name, () -> Files.newInputStream(file)));
        }
        ZipFile archive = openArchive();
        List<ZipArchiveEntry> entries = Collections.list(archive.getEntries());
        if (entries.size() > MAX_ENTRIES) {
            throw tooManyEntries();
        }
        if (entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum() > allowedBytes) {
            throw tooLarge();
        }
        List<Part> parts = new ArrayList<>();
        for (ZipArchiveEntry entry : entries) {
            String path = entry.getName().replace('\\', '/');
            if (LEAVES_ARCHIVE.matcher(path).find()) {
                throw new BadInput(
                        name + " has an entry whose path leaves the archive: " + Text.quote(path),
                        "Pack it with relative paths.");
            }
            if (!entry.isDirectory() && !FileNames.isSideFile(path)) {
                parts.add(new Piece(path, name + "/" + path, () -> verified(archive, entry)));
            }
        }
        parts.sort(Comparator.comparing(Part::path, FileNames.ORDER));
        return parts;
    }

    private BadInput tooManyEntries() {
        return new BadInput(
                name + " has more than " + Text.number(MAX_ENTRIES) + " entries",
                "Leave out what is not catalog data.");
    }

    private ZipFile openArchive() {
        try {
            // Millions of entries would fill the heap as objects. The JDK counts them without making any.
            if (Files.size(file) > MAX_ENTRIES * SMALLEST_ENTRY_BYTES && countEntries() > MAX_ENTRIES) {
                throw tooManyEntries();
            }
            zip = ZipFile.builder().setPath(file).setIgnoreLocalFileHeader(true).get();
            return zip;
        } catch (IOException e) {
            throw new BadInput(name + " is cut short or is not a zip archive", "Put a complete copy in its place.", e);
        }
    }

    private int countEntries() throws IOException {
        try (var plain = new java.util.zip.ZipFile(file.toFile(), ISO_8859_1)) {
            return plain.size();
        }
    }

    private static InputStream verified(ZipFile archive, ZipArchiveEntry entry) throws IOException {
        return ChecksumInputStream.builder()
                .setInputStream(archive.getInputStream(entry))
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .setCountThreshold(entry.getSize())
                .get();
    }

    private BadInput tooLarge() {
        return new BadInput(
                name + " unpacks to more than " + MAX_RATIO + " times its size",
                "If it really is a catalog, drop it unpacked.");
    }

    private static boolean endsWith(String path, String extension) {
        return path.toLowerCase(Locale.ROOT).endsWith(extension);
    }

    @Override
    public void close() throws IOException {
        if (zip != null) {
            zip.close();
        }
    }

    private final class Piece implements Part {
        private final String path;
        private final String label;
        private final Opener opener;

        Piece(String path, String label, Opener opener) {
            this.path = path;
            this.label = label;
            this.opener = opener;
        }

        @Override
        public Location location() {
            return location;
        }

        @Override
        public String path() {
            return endsWith(path, ".gz") ? path.substring(0, path.length() - 3) : path;
        }

        @Override
        public String label() {
            return label;
        }

        @Override
        public String input() {
            return name;
        }

        @Override
        public InputStream open() throws IOException {
            InputStream raw = opener.open();
            try {
                return limited(endsWith(path, ".gz") ? gunzipped(raw) : raw);
            } catch (IOException e) {
                raw.close();
                throw e;
            }
        }

        // Gzip states no size, so the ratio is watched on the way, and a bomb shows in its first megabytes.
        private InputStream gunzipped(InputStream raw) throws IOException {
            BoundedInputStream packed =
                    BoundedInputStream.builder().setInputStream(raw).get();
            return new ProxyInputStream(new GZIPInputStream(packed, 1 << 16)) {
                private long unpacked;

                @Override
                protected void afterRead(int bytes) {
                    unpacked += Math.max(bytes, 0);
                    if (unpacked > Math.max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * packed.getCount())) {
                        throw tooLarge();
                    }
                }
            };
        }

        // Sizes in an archive can lie, so bytes are counted. A part that is read twice counts once.
        private InputStream limited(InputStream in) {
            total -= requireNonNullElse(unpackedBytes.remove(label), 0L);
            return new ProxyInputStream(in) {
                @Override
                protected void afterRead(int bytes) {
                    if (bytes > 0) {
                        unpackedBytes.merge(label, (long) bytes, Long::sum);
                        total += bytes;
                    }
                    if (total > allowedBytes) {
                        throw tooLarge();
                    }
                }
            };
        }
    }
}
