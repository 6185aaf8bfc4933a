package dev.camelia.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.model.Source;
import dev.camelia.state.Database;
import dev.camelia.state.Facts;
import dev.camelia.state.PassPages;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.QueueMarks;
import dev.camelia.state.SortedKeys;
import dev.camelia.state.Tables;
import dev.camelia.state.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** Marks every unit: those that the source has, and those that the ledger, a hold or a chunk still knows. */
final class Pass {
    static final String PART = "listing every unit";
    private static final int PAGE = 1000;
    private static final int PAGES_A_WRITE = 10;

    private final Source source;
    private final Workspace workspace;
    private final PipelineStore store;
    private final Indices indices;
    private final Claims claims;
    private final Backoff backoff;

    Pass(Source source, Workspace workspace, Indices indices, Claims claims) {
        this.source = source;
        this.workspace = workspace;
        this.indices = indices;
        this.claims = claims;
        store = workspace.store();
        backoff = new Backoff(workspace.clock());
    }

    /** A run that is asked for must not end on the failure of an earlier one. */
    void tryAfresh() {
        backoff.reset();
        workspace.troubles().clear(PART);
    }

    void runIfOwed() {
        if (!backoff.isReady()) {
            return;
        }
        try {
            if (store.read(tables -> !tables.facts().has(Facts.CATCHING_UP) && isOwed(tables))) {
                run(store.read(tables -> tables.facts().number(Facts.PASS_OWED)));
            }
            tryAfresh();
        } catch (RuntimeException e) {
            backoff.fail();
            workspace.troubles().report(PART, e, false);
        }
    }

    // Looking at the indices is what finds that they or the mapping changed.
    private boolean isOwed(Tables tables) {
        indices.current(tables.mirror());
        return store.read(fresh -> fresh.facts().has(Facts.PASS_OWED));
    }

    private void run(long owed) {
        // What is left of an earlier pass becomes part of this one, and the guard judges the two as one event.
        // Its pages stay if they waive more, since that waiver must neither be lost nor spread to the other units.
        Optional<PassPages.Page> earlier =
                store.read(tables -> tables.passPages().after(0));
        long superseded = store.read(tables -> tables.passPages().lastId());
        int waiver = (int) (owed & 0xff);
        Instant due = Instant.ofEpochMilli(Math.min(
                workspace.now().toEpochMilli(), earlier.map(PassPages.Page::due).orElse(Long.MAX_VALUE)));
        Path folder = store.passScratch();
        workspace.tally().phase("listing");
        FileSystemUtils.deleteRecursively(folder.toFile());
        try (SortedKeys units = new SortedKeys(folder)) {
            store.write(tables -> tables.queue().markAgain(waiver));
            list(unit -> add(unit, units));
            units.sort();
            Pages pages = new Pages(units);
            while (pages.hasMore()) {
                List<List<String>> some = pages.next();
                store.writeBulk(
                        tables -> some.forEach(page -> tables.passPages().add(page, due, workspace.now(), waiver)));
            }
            store.write(tables -> {
                tables.passPages().supersede(superseded, waiver);
                if (tables.facts().number(Facts.PASS_OWED) == owed) {
                    tables.facts().clear(Facts.PASS_OWED);
                }
            });
            claims.supersedePages(superseded, waiver);
            workspace.signal().raise();
        } catch (IOException e) {
            throw Database.noRoom(folder, e);
        } finally {
            FileSystemUtils.deleteRecursively(folder.toFile());
            workspace.tally().phase("");
        }
    }

    private void list(Consumer<String> units) {
        // A unit in flight is in neither the ledger nor, if it has since gone, the source.
        claims.busy().forEach(units);
        store.inspect(tables -> {
            tables.holds().forEachHeldUnit(units);
            tables.ledger().forEachUnit(units);
            source.listUnits(tables.mirror(), units);
        });
    }

    private void add(String unit, SortedKeys units) {
        try {
            units.add(QueueMarks.requireStorable(unit).getBytes(UTF_8));
        } catch (IOException e) {
            throw Database.noRoom(store.passScratch(), e);
        }
    }

    /** The sorted units without repeats, cut into pages. */
    private static final class Pages {
        private final SortedKeys units;
        private @Nullable BytesRef ahead;
        private String last = "";

        Pages(SortedKeys units) throws IOException {
            this.units = units;
            ahead = units.next();
        }

        boolean hasMore() {
            return ahead != null;
        }

        List<List<String>> next() throws IOException {
            List<List<String>> pages = new ArrayList<>();
            for (int taken = 0; ahead != null && taken < PAGE * PAGES_A_WRITE; ahead = units.next()) {
                String unit = new String(ahead.bytes, ahead.offset, ahead.length, UTF_8);
                if (!unit.equals(last)) {
                    if (taken++ % PAGE == 0) {
                        pages.add(new ArrayList<>(PAGE));
                    }
                    pages.get(pages.size() - 1).add(unit);
                    last = unit;
                }
            }
            return pages;
        }
    }
}
