package dev.camelia.source.feed;

import dev.camelia.inbox.FileNames;
import dev.camelia.inbox.Folder;
import dev.camelia.inbox.LocalFolder;
import dev.camelia.rows.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where the files lie that {@code init} was pointed at.
 *
 * @param newest the snapshot that a sync would read
 * @param include set if other feeds share the folder
 */
record FeedFolder(Path snapshots, Optional<Path> deltas, Path newest, Optional<String> include) {
    /** Empty if there is no feed. */
    static Optional<FeedFolder> of(Path target) throws IOException {
        if (Files.isRegularFile(target)) {
            return Optional.of(new FeedFolder(target, Optional.empty(), target, Optional.empty()));
        }
        if (!Files.isDirectory(target)) {
            return Optional.empty();
        }
        Path snapshots = child(target, "full|snapshots?").orElse(target);
        Optional<Path> deltas = child(target, "deltas?|changes|updates");
        List<Folder.File> feeds = new LocalFolder(snapshots)
                .list().orElse(List.of()).stream()
                        .filter(file -> !FileNames.isSideFile(file.name()))
                        .filter(file -> Rows.isData(file.name()) || file.name().matches("(?i).*\\.(gz|zip)"))
                        .sorted(Comparator.comparing(Folder.File::modified)
                                .thenComparing(Folder.File::name)
                                .reversed())
                        .toList();
        if (feeds.isEmpty()) {
            return Optional.empty();
        }
        String newest = feeds.get(0).name();
        boolean mixed = feeds.stream().anyMatch(file -> !family(file.name()).equals(family(newest)));
        // The glob would apply to the deltas too, whose names are their own.
        Optional<String> include = mixed && deltas.isEmpty() ? Optional.of(family(newest)) : Optional.empty();
        return Optional.of(new FeedFolder(snapshots, deltas, snapshots.resolve(newest), include));
    }

    private static Optional<Path> child(Path folder, String names) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> Files.isDirectory(child)
                            && child.getFileName().toString().matches("(?i)" + names))
                    .sorted()
                    .findFirst();
        }
    }

    /** A glob for this name with any date or counter. */
    private static String family(String name) {
        return name.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0").replaceAll("\\d([\\d_:T-]*\\d)?", "*");
    }

    /** The file's name without its date and extensions, in the letters that a pipeline's name may have. */
    String pipelineName() {
        String name = Normalizer.normalize(newest.getFileName().toString(), Normalizer.Form.NFD)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\p{M}|\\..*", "")
                .replaceAll("[^a-z0-9_]+", "-")
                .replaceAll("^[\\d_-]+|[_-][\\d_-]*$", "");
        return name.isEmpty() ? "products" : name.substring(0, Math.min(name.length(), 60));
    }
}
