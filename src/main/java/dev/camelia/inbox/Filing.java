package dev.camelia.inbox;

import dev.camelia.state.Body;
import dev.camelia.state.BodyFolder;
import dev.camelia.state.PipelineStore;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Decides whether an input's spool is kept as one of the state's files, so that its entries need only point into it. That
 * pays if the input is large and mostly new, which its first addresses show.
 */
final class Filing {
    private static final long SMALLEST_FILE = 16 << 20;
    private static final long SAMPLE_BYTES = 1 << 20;

    private final PipelineStore store;
    private final Spool spool;
    private long passed;
    private long fit;
    private boolean decided;
    private OptionalLong file = OptionalLong.empty();

    Filing(PipelineStore store, Spool spool) {
        this.store = store;
        this.spool = spool;
    }

    /** Is told of all edits before they are compared. */
    void pass(Spool.Group group) throws IOException {
        if (passed < SAMPLE_BYTES) {
            for (Spool.Item item : group.items()) {
                passed += item.length();
            }
        } else if (!decided) {
            Optional<BodyFolder> folder = store.bodyFolder();
            if (folder.isPresent() && spool.position() >= SMALLEST_FILE && 3 * fit > 2 * passed) {
                long id = store.writeAndGet(tables -> tables.bodyFiles().add(spool.position()));
                spool.keep(folder.get(), id);
                file = OptionalLong.of(id);
            }
            decided = true;
        }
    }

    /** For an edit that becomes an entry as it stands. */
    Body bodyOf(Spool.Item put) throws IOException {
        if (put.length() >= Body.SMALL) {
            if (file.isPresent()) {
                return new Body.Filed(file.getAsLong(), put.position(), put.length(), put.hash());
            }
            fit += put.length();
        }
        return new Body.Bytes(spool.body(put));
    }
}
