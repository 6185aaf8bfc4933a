package dev.camelia.source.sfcc;

import dev.camelia.model.BadInput;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Edit;
import dev.camelia.model.Edits;
import dev.camelia.model.Entry;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.model.Marks;
import dev.camelia.model.Mirror;
import dev.camelia.model.Part;
import dev.camelia.model.Place;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.source.sfcc.export.Combination;
import dev.camelia.source.sfcc.export.ExportReader;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Role;
import dev.camelia.source.sfcc.records.Attributes;
import dev.camelia.source.sfcc.settings.SfccSettings;
import dev.camelia.source.sfcc.shop.Shop;
import dev.camelia.source.sfcc.shop.Site;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Where a site's exports lie, and how they reach the mirror. */
final class SfccFiles implements FileFormat {
    private static final String EXPORTS = "*.{zip,xml,xml.gz}";
    private static final String NUMBERED = "[0-9]".repeat(6) + ".zip";

    private final SfccSettings settings;
    private final List<Location> locations = new ArrayList<>();
    private final Combination combination = new Combination();

    SfccFiles(SfccSettings settings) {
        this.settings = settings;
        List<Place> places = Stream.of(settings.full(), settings.deltas(), settings.imports())
                .flatMap(List::stream)
                .toList();
        for (Place place : settings.full()) {
            locations.add(
                    Location.of(nameOf(place, places), Location.Role.FULL_EXPORTS, place, EXPORTS, settings.overlap()));
        }
        for (Place place : settings.deltas()) {
            Long baseline = settings.baselineAfter().get(folderName(place));
            locations.add(new Location(
                    nameOf(place, places),
                    Location.Role.OUTBOX,
                    place,
                    NUMBERED,
                    Duration.ZERO,
                    baseline == null ? OptionalLong.empty() : OptionalLong.of(baseline),
                    Optional.of(settings.maxSilence())));
        }
        for (Place place : settings.imports()) {
            locations.add(Location.of(nameOf(place, places), Location.Role.DELTAS, place, EXPORTS, Duration.ZERO));
        }
        List<String> outboxes =
                settings.deltas().stream().map(SfccFiles::folderName).toList();
        for (String name : settings.baselineAfter().keySet()) {
            if (Collections.frequency(outboxes, name) != 1) {
                throw new BadUsage(
                        "baseline-after names " + Text.quote(name) + ", which is not the name of exactly one outbox",
                        "Use the last part of a path in deltas: " + String.join(", ", outboxes) + ".");
            }
        }
    }

    static String folderName(Place place) {
        return place.address().replaceFirst("[/\\\\]+$", "").replaceFirst(".*[/\\\\]", "");
    }

    /** Consumed marks are kept under this name, so it must not depend on the order of the list. */
    private static String nameOf(Place place, List<Place> all) {
        if (all.stream()
                        .filter(other -> other.address().equals(place.address()))
                        .count()
                > 1) {
            throw new BadUsage(
                    place.address() + " is listed twice",
                    "A file does not say whether it is full or a delta, so give each kind its own folder.");
        }
        boolean shared = all.stream()
                        .filter(other -> plainName(other).equals(plainName(place)))
                        .count()
                > 1;
        return plainName(place)
                + (shared ? "-" + Integer.toHexString(place.address().hashCode()) : "");
    }

    private static String plainName(Place place) {
        String name = folderName(place).replaceAll("[^A-Za-z0-9_-]", "-");
        return name.isEmpty() ? "root" : name;
    }

    @Override
    public List<Location> locations() {
        return locations;
    }

    /** The mirror keeps every site and locale, so no setting changes what a file is read as. */
    @Override
    public String fingerprint() {
        return "sfcc 1";
    }

    @Override
    public void survey(String input, List<Part> parts) {
        boolean isFull = parts.stream().anyMatch(part -> part.location().role().full());
        if (isFull && parts.stream().noneMatch(ExportReader::isXml)) {
            throw new BadInput(
                    input + " holds no XML file, so it is not a site archive",
                    "Keep other files out of this folder, or pass over it with camelia skip.");
        }
    }

    @Override
    public void read(Part part, Edits edits) throws IOException {
        Role role = switch (part.location().role()) {
            case OUTBOX -> Role.DELTA;
            case DELTAS -> Role.IMPORT;
            default -> Role.FULL;
        };
        ExportReader.read(part, role, edits);
    }

    @Override
    public List<Problem> check(Map<Location, List<String>> brought) {
        // An outbox that has had no archive yet can be judged only by its name.
        boolean covered = brought.entrySet().stream()
                .filter(entry -> locations.contains(entry.getKey())
                        && !entry.getKey().role().full())
                .anyMatch(entry -> entry.getValue().isEmpty()
                        ? soundsLikeCatalog(entry.getKey().name())
                        : entry.getValue().stream().anyMatch(Kind::isCatalog));
        return covered
                ? List.of()
                : List.of(new Problem(
                        "no location brings catalog deltas, so changes to products and categories wait for the next full export",
                        "The cartridge's job is what writes them. Keep its export step running, as in"
                                + " docs/sfcc-jobs.xml, and add its outbox to deltas."));
    }

    static boolean soundsLikeCatalog(String outbox) {
        return outbox.matches("(?i).*(product|catalog).*");
    }

    @Override
    public Optional<Edit.Put> combine(Optional<byte[]> previous, List<Edit> edits) {
        return combination.combine(previous, edits);
    }

    @Override
    public void lacks(List<String> lacked, List<String> held, Mirror mirror, Edits edits) {
        try {
            new Lapses(new Shop(Site.of(settings, mirror), mirror), edits).settle(lacked, held);
        } catch (BadUsage e) {
            // Nobody knows what the site uses, so everything stays. The pass reports why.
        }
    }

    @Override
    public void affected(List<Entry> changed, Mirror mirror, Marks marks) {
        Shop shop;
        Attributes attributes;
        try {
            shop = new Shop(Site.of(settings, mirror), mirror);
            attributes = new Attributes(shop.site());
        } catch (BadUsage e) {
            // Intake must go on, since a later export may bring what is missing. The pass reports it meanwhile.
            marks.everything();
            return;
        }
        new FanOut(shop, attributes, marks).mark(changed);
    }
}
