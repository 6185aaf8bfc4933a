package dev.camelia.inbox;

import dev.camelia.state.Workspace;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Which of two zip archives was made first. Copying changes a file's time, but not the times of its entries. */
record ArchiveAge(Workspace workspace, Folder folder) {

    /** Negative if the first is the older, and zero if that cannot be told. */
    int compare(Folder.File first, Folder.File second) {
        return made(first).flatMap(one -> made(second).map(one::compareTo)).orElse(0);
    }

    /** By its oldest entry, since someone may have corrected another. */
    private Optional<Long> made(Folder.File file) {
        try (ZipFile zip = ZipFile.builder()
                .setPath(folder.fetch(file, Scratch.fresh(workspace, "download")))
                .get()) {
            return Collections.list(zip.getEntries()).stream()
                    .map(ZipArchiveEntry::getTime)
                    .min(Comparator.naturalOrder());
        } catch (IOException damaged) {
            // Reading it will say what is wrong with it.
            return Optional.empty();
        }
    }
}
