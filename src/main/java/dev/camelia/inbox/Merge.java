package dev.camelia.inbox;

import static java.util.Objects.requireNonNull;

import dev.camelia.inbox.Statement.Touched;
import dev.camelia.model.Address;
import dev.camelia.model.BadInput;
import dev.camelia.model.Edit;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Text;
import dev.camelia.state.Body;
import dev.camelia.state.Entries;
import dev.camelia.state.Entries.Stored;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Workspace;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Walks an input's sorted edits and the mirror side by side, and stages what differs as the next generation. */
final class Merge {
    private static final int PAGE = 2000;

    private static final int EXAMPLES = 5;

    /** The edits of one address are combined in memory. */
    private static final int BYTES_AN_ADDRESS = 16 << 20;

    private record Named(Spool.Group group, Address address, Optional<Stored> scanned) {}

    private final Workspace workspace;
    private final PipelineStore store;
    private final FileFormat format;
    private final Statement statement;
    private final long generation;
    private final boolean mirrorIsEmpty;
    private final Set<Long> awaitingApproval;
    private final Map<Long, Touched> whole;

    private final Deque<Stored> scan = new ArrayDeque<>();
    private final Behind scanner = new Behind();

    /** The mirror's next page, once the scanner has read it. */
    private List<Stored> scanned = List.of();

    private final Staging staging;
    private final Filing filing;
    private long compared;
    private long changed;

    Merge(Workspace workspace, FileFormat format, Statement statement, long generation) {
        this.workspace = workspace;
        this.format = format;
        this.statement = statement;
        this.generation = generation;
        store = workspace.store();
        staging = new Staging(store, generation, statement.input);
        filing = new Filing(store, statement.spool);
        mirrorIsEmpty = store.read(tables -> tables.entries().isEmpty());
        awaitingApproval = store.read(tables -> tables.removals().containers());
        whole = statement.touched.stream()
                .filter(Touched::isWhole)
                .collect(Collectors.toMap(t -> t.container.id(), t -> t));
    }

    boolean mirrorWasEmpty() {
        return mirrorIsEmpty;
    }

    /** Returns how many entries are new, changed or removed outright. */
    long run() throws IOException {
        try (staging;
                scanner) {
            walk();
            staging.finish();
            statement.spool.awaitKept();
        }
        return changed;
    }

    private void walk() throws IOException {
        if (!whole.isEmpty() && !mirrorIsEmpty) {
            scanAfter(new Address("", "", ""));
        }
        statement.spool.sort();
        List<Named> page = new ArrayList<>();
        for (Optional<Spool.Group> group = statement.spool.next(); group.isPresent(); group = statement.spool.next()) {
            Address address = group.get().address();
            page.add(new Named(group.get(), address, scanTo(group.get().key(), address)));
            if (page.size() == PAGE) {
                compare(page);
                page.clear();
            }
        }
        compare(page);
        while (hasScanned()) {
            lacks(scan.remove());
        }
    }

    /** Passes the entries of whole containers that lie before an address, and returns the one that lies at it. */
    private Optional<Stored> scanTo(byte[] key, Address address) {
        while (hasScanned()) {
            if (scan.element().address().equals(address)) {
                return Optional.of(scan.remove());
            }
            if (Arrays.compareUnsigned(Spool.key(scan.element().address()), key) > 0) {
                break;
            }
            lacks(scan.remove());
        }
        return Optional.empty();
    }

    private boolean hasScanned() {
        if (scan.isEmpty()) {
            scanner.await();
            scan.addAll(scanned);
            scanned = List.of();
            scan.forEach(stored -> containerOf(stored).had++);
            if (scan.size() == PAGE) {
                scanAfter(scan.getLast().address());
            }
        }
        return !scan.isEmpty();
    }

    private void scanAfter(Address from) {
        scanner.start(() ->
                scanned = store.read(tables -> tables.entries().scan(whole.keySet(), generation, from, PAGE)));
    }

    private Touched containerOf(Stored stored) {
        return requireNonNull(whole.get(stored.container()));
    }

    private void lacks(Stored stored) {
        Touched container = containerOf(stored);
        if (container.droppedAt >= 0) {
            staging.retire(stored);
            changed++;
        } else {
            staging.miss(stored);
            if (container.lacking++ < EXAMPLES) {
                container.lackingExamples.add(stored.address().key());
            }
        }
    }

    private void compare(List<Named> page) throws IOException {
        List<Address> unknown = page.stream()
                .filter(named -> named.scanned().isEmpty())
                .map(Named::address)
                .toList();
        Map<Address, Stored> found = mirrorIsEmpty || unknown.isEmpty()
                ? Map.of()
                : store.read(tables -> tables.entries().find(unknown, generation));
        for (Named named : page) {
            compare(named, named.scanned().or(() -> Optional.ofNullable(found.get(named.address()))));
        }
        compared += page.size();
        workspace.tally().phase("comparing " + statement.input + ": " + Text.number(compared));
    }

    private void compare(Named named, Optional<Stored> old) throws IOException {
        filing.pass(named.group());
        List<Spool.Item> items = named.group().items();
        items.removeIf(item -> item.position() < containerOf(item).droppedAt);
        if (items.isEmpty()) {
            named.scanned().ifPresent(this::lacks);
            return;
        }
        Spool.Item first = items.get(0);
        if (items.size() == 1 && first.isPut()) {
            if (!isSame(old, containerOf(first), first.hash())) {
                stage(
                        old,
                        Optional.of(new Entries.Fresh(
                                named.address(),
                                filing.bodyOf(first),
                                statement.spool.links(first),
                                containerOf(first).container.id(),
                                first.hash())));
            }
        } else if (items.size() == 1 && first.isRemove()) {
            // An entry that has moved to another container is no longer this one's to remove.
            stage(
                    old.filter(stored ->
                            stored.container() == containerOf(first).container.id()),
                    Optional.empty());
        } else {
            List<Edit> edits = new ArrayList<>();
            long bytes = 0;
            for (Spool.Item item : items) {
                Edit edit = load(item, named);
                edits.add(edit);
                bytes += edit instanceof Edit.Put put
                        ? put.body().length
                        : edit instanceof Edit.Patch patch ? patch.body().length : 0;
                if (bytes > BYTES_AN_ADDRESS) {
                    throw new BadInput(
                            statement.input + " has " + Text.count(items.size(), "row") + " with the id "
                                    + Text.quote(named.address().key()) + ", more than " + (BYTES_AN_ADDRESS >> 20)
                                    + " MB in all",
                            "Check that this field really identifies a record.");
                }
            }
            Optional<byte[]> previous = old.filter(stored -> !whole.containsKey(stored.container()))
                    .flatMap(stored -> store.read(tables -> tables.entries().body(stored.id())));
            Optional<Edit.Put> put = format.combine(previous, edits);
            format.remark(edits).ifPresent(remark -> statement.note(statement.input + ": " + remark));
            if (put.isEmpty()
                    || !isSame(
                            old,
                            statement.touch(put.get().container()),
                            Body.hash(put.get().body()))) {
                stage(old, put.map(this::fresh));
            }
        }
    }

    // While removals wait for approval, an entry that a delta names is written anew, which takes it off their list.
    private boolean isSame(Optional<Stored> old, Touched container, long hash) {
        return old.isPresent()
                && old.get().hash() == hash
                && old.get().container() == container.container.id()
                && (container.isWhole() || !awaitingApproval.contains(container.container.id()));
    }

    private Entries.Fresh fresh(Edit.Put put) {
        return new Entries.Fresh(
                put.address(),
                new Body.Bytes(put.body()),
                put.links(),
                statement.touch(put.container()).container.id(),
                Body.hash(put.body()));
    }

    private void stage(Optional<Stored> old, Optional<Entries.Fresh> put) {
        old.ifPresent(staging::retire);
        put.ifPresent(staging::add);
        if (old.isPresent() || put.isPresent()) {
            changed++;
        }
    }

    private Touched containerOf(Spool.Item item) {
        return statement.touched.get(item.container());
    }

    private Edit load(Spool.Item item, Named named) throws IOException {
        return statement.spool.load(
                item, named.address(), containerOf(item).container.name());
    }
}
