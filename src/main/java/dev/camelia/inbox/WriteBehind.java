package dev.camelia.inbox;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.lucene.store.DataOutput;
import org.jspecify.annotations.Nullable;

/** A new file that another thread writes, a buffer at a time, while the next buffer is being filled. */
final class WriteBehind extends DataOutput implements Closeable {
    private static final int BUFFER_BYTES = 1 << 19;

    private static final long SYNC_STEP = 16 << 20;

    private final FileChannel file;
    private final boolean syncsEarly;
    private final Behind syncer = new Behind();
    private long syncedAt;
    private final Behind writer = new Behind();
    private ByteBuffer filling = ByteBuffer.allocate(BUFFER_BYTES);
    private @Nullable ByteBuffer spare;
    private long handedOver;

    /** @param syncsEarly whether the disk is kept busy from the start, so that {@link #startSync} has little left */
    WriteBehind(Path path, boolean syncsEarly) throws IOException {
        this.syncsEarly = syncsEarly;
        file = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    long position() {
        return handedOver + filling.position();
    }

    @Override
    public void writeByte(byte value) throws IOException {
        makeRoom();
        filling.put(value);
    }

    @Override
    public void writeBytes(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            makeRoom();
            int part = Math.min(length - done, filling.remaining());
            filling.put(bytes, offset + done, part);
            done += part;
        }
    }

    private void makeRoom() throws IOException {
        if (!filling.hasRemaining()) {
            writer.awaitFiles();
            if (syncsEarly && handedOver - syncedAt >= SYNC_STEP && syncer.isIdle()) {
                startSync();
            }
            ByteBuffer full = filling;
            handedOver += full.position();
            filling = spare == null ? ByteBuffer.allocate(BUFFER_BYTES) : spare.clear();
            spare = full;
            writer.queue(() -> write(full));
        }
    }

    private void write(ByteBuffer buffer) throws IOException {
        for (buffer.flip(); buffer.hasRemaining(); ) {
            file.write(buffer);
        }
    }

    /** After this the file has all that was written. */
    void finish() throws IOException {
        writer.awaitFiles();
        write(filling);
    }

    /** Has all that is in the file put on disk. */
    void startSync() {
        syncedAt = handedOver;
        syncer.queue(() -> file.force(false));
    }

    void awaitSync() throws IOException {
        syncer.awaitFiles();
    }

    @Override
    public void close() throws IOException {
        writer.close();
        syncer.close();
        file.close();
    }
}
