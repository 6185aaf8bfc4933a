package dev.camelia.inbox;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.lucene.store.DataOutput;
import org.jspecify.annotations.Nullable;

/** A new file that another thread writes, a buffer at a time, while the next buffer is being filled. */
final class WriteBehind extends DataOutput implements Closeable {
    private static final int BUFFER_BYTES = 1 << 19;

    private final FileChannel file;
    private final Behind writer = new Behind();
    private ByteBuffer filling = ByteBuffer.allocate(BUFFER_BYTES);
    private @Nullable ByteBuffer spare;
    private long handedOver;

    WriteBehind(Path path) throws IOException {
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
            awaitWriter();
            ByteBuffer full = filling;
            handedOver += full.position();
            filling = spare == null ? ByteBuffer.allocate(BUFFER_BYTES) : spare.clear();
            spare = full;
            writer.start(() -> {
                try {
                    write(full);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }

    private void awaitWriter() throws IOException {
        try {
            writer.await();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private void write(ByteBuffer buffer) throws IOException {
        for (buffer.flip(); buffer.hasRemaining(); ) {
            file.write(buffer);
        }
    }

    /** After this the file has all that was written. */
    void finish() throws IOException {
        awaitWriter();
        write(filling);
    }

    @Override
    public void close() throws IOException {
        writer.close();
        file.close();
    }
}
