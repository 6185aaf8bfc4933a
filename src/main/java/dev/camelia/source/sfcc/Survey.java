package dev.camelia.source.sfcc;

import dev.camelia.inbox.FileNames;
import dev.camelia.inbox.Unpacked;
import dev.camelia.model.Address;
import dev.camelia.model.BadInput;
import dev.camelia.model.Edit;
import dev.camelia.model.Edits;
import dev.camelia.model.Entry;
import dev.camelia.model.Failure;
import dev.camelia.model.Location;
import dev.camelia.model.Part;
import dev.camelia.model.Place;
import dev.camelia.model.Problem;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.ExportReader;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Role;
import dev.camelia.source.sfcc.export.Tag;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What lies in a folder of exports, for {@code init}. */
final class Survey implements Edits {
    private static final int MAX_DEPTH = 8;
    private static final int MAX_FILES = 100_000;
    private static final Set<Kind> KEPT = EnumSet.of(Kind.SITE, Kind.CATALOG, Kind.BOOK, Kind.LIST);

    final Set<Path> full = new TreeSet<>();
    final Set<Path> outboxes = new TreeSet<>();
    final List<Problem> unreadable = new ArrayList<>();
    final Set<String> languages = new TreeSet<>();
    boolean hasCatalogDeltas;

    /** How many products each catalog assigns to its categories. */
    final Map<String, Integer> assignments = new TreeMap<>();

    private final Map<Address, Entry> entries = new LinkedHashMap<>();
    private final Set<String> containers = new HashSet<>();
    private boolean inDelta;

    /** @param target a folder, or one file */
    Survey(Path target) throws IOException {
        Map<Path, List<Path>> byFolder;
        try (Stream<Path> found = Files.walk(target, MAX_DEPTH, FileVisitOption.FOLLOW_LINKS)) {
            byFolder = found.limit(MAX_FILES)
                    .filter(path ->
                            !FileNames.isSideFile(target.relativize(path).toString()) || path.equals(target))
                    .sorted()
                    .collect(Collectors.groupingBy(
                            path -> Files.isDirectory(path) || path.equals(target) ? path : path.getParent(),
                            TreeMap::new,
                            Collectors.toList()));
        }
        for (Map.Entry<Path, List<Path>> folder : byFolder.entrySet()) {
            look(folder.getKey(), folder.getValue());
        }
    }

    private void look(Path folder, List<Path> files) throws IOException {
        List<Path> numbered = named(files, "\\d{6}\\.zip");
        inDelta = Files.isDirectory(folder) && !numbered.isEmpty();
        if (inDelta) {
            if (read(numbered.get(0)) || read(numbered.get(numbered.size() - 1))) {
                outboxes.add(folder);
                hasCatalogDeltas |= containers.stream().anyMatch(Kind::isCatalog);
            }
        } else if (String.valueOf(folder.getFileName()).endsWith("DeltaExport")) {
            outboxes.add(folder);
            hasCatalogDeltas |= SfccFiles.soundsLikeCatalog(String.valueOf(folder.getFileName()));
        } else {
            for (Path file : named(files, "(?i).*\\.(zip|xml|xml\\.gz)")) {
                if (read(file)) {
                    full.add(folder);
                }
            }
        }
    }

    private static List<Path> named(List<Path> files, String pattern) {
        return files.stream()
                .filter(file -> String.valueOf(file.getFileName()).matches(pattern) && Files.isRegularFile(file))
                .toList();
    }

    /** Returns whether it is an export of the platform's, sound or not. */
    private boolean read(Path file) throws IOException {
        containers.clear();
        Location location = Location.of("init", Location.Role.FULL_EXPORTS, Place.of(file), "*", Duration.ZERO);
        try (Unpacked unpacked = new Unpacked(location, String.valueOf(file.getFileName()), file)) {
            for (Part part : unpacked.parts()) {
                ExportReader.read(part, Role.FULL, this);
            }
        } catch (BadInput | IOException e) {
            if (!containers.isEmpty()) {
                unreadable.add(Failure.problemOf(e));
            }
        }
        return !containers.isEmpty();
    }

    List<String> ids(Kind kind) {
        return entries(kind)
                .map(entry -> entry.address().key())
                .filter(id -> !id.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    Stream<Entry> entries(Kind kind) {
        return entries.values().stream().filter(entry -> Kind.of(entry.address()) == kind);
    }

    @Override
    public void add(Edit edit) {
        if (inDelta || !(edit instanceof Edit.Put put)) {
            return;
        }
        Kind kind = Kind.of(put.address());
        Entry entry = new Entry(put.address(), put.container(), put.body(), "");
        if (KEPT.contains(kind)) {
            entries.put(put.address(), entry);
        } else if (kind == Kind.ASSIGNMENTS) {
            assignments.merge(put.address().part(), 1, Integer::sum);
        } else if (kind == Kind.CATEGORY) {
            Bodies.decode(entry).all(Tag.DISPLAY_NAME).forEach(name -> languages.add(name.get(Tag.LANG)));
        }
    }

    @Override
    public void replace(String container) {
        containers.add(container);
    }

    @Override
    public void drop(String container) {}

    @Override
    public void unreadable(String container, Problem problem) {
        unreadable.add(problem);
    }

    @Override
    public void note(String text) {}

    @Override
    public void openEnded() {}
}
