package dev.camelia.inbox;

import dev.camelia.model.Location;
import dev.camelia.model.Text;
import dev.camelia.state.Inputs.Mark;
import dev.camelia.state.Inputs.Outcome;
import java.util.Comparator;
import java.util.List;

/** Which snapshot or full export is next. */
final class FullOrder {
    private static final Comparator<Folder.File> BY_TIME =
            Comparator.comparing(Folder.File::modified).thenComparing(Folder.File::name, FileNames.ORDER);

    private FullOrder() {}

    static Plan plan(Shelf shelf) {
        List<Folder.File> files = shelf.files.stream().sorted(BY_TIME).toList();
        if (shelf.location.role() == Location.Role.FULL_EXPORTS || files.isEmpty()) {
            return files.stream()
                    .filter(shelf::isPending)
                    .findFirst()
                    .map(file -> offer(shelf, file, List.of()))
                    .orElseGet(shelf::nothing);
        }
        Folder.File newest = files.get(files.size() - 1);
        // Until the newest has proved sound, an older one may be the best there is.
        if (shelf.isPending(newest)) {
            List<Mark> superseded = shelf.marks().stream()
                    .filter(mark -> !mark.name().equals(newest.name()) && mark.outcome() != Outcome.PASSED)
                    .map(mark -> mark.with(Outcome.PASSED))
                    .toList();
            return offer(shelf, newest, superseded);
        }
        if (!shelf.hasFailed(newest)) {
            List<Folder.File> older = files.stream().filter(shelf::isPending).toList();
            older.forEach(shelf::pass);
            if (!older.isEmpty()) {
                shelf.note("passed over "
                        + Text.some(older.stream().map(Folder.File::name).toList(), older.size()) + ", since "
                        + newest.name() + " is the newest snapshot by its file time");
            }
        }
        return shelf.nothing();
    }

    private static Plan offer(Shelf shelf, Folder.File file, List<Mark> superseded) {
        List<String> notes = shelf.location.role() == Location.Role.FULL_EXPORTS
                        && ExportDates.isAhead(file.modified(), shelf.now)
                ? List.of(file.name() + " is dated ahead of this machine's clock, so it counts as written just now")
                : List.of();
        return shelf.offer(file, file.modified().minus(shelf.location.overlap()), superseded, notes);
    }
}
