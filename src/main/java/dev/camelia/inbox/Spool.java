package dev.camelia.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.model.Address;
import dev.camelia.model.Edit;
import dev.camelia.model.Link;
import dev.camelia.state.Body;
import dev.camelia.state.BodyFolder;
import dev.camelia.state.SortedKeys;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One input's edits on disk, handed back in address order. Sorting brings a unit's rows together wherever they
 * stood, and lets the mirror be read and written from front to back. Only the keys are sorted; bodies stay put.
 */
final class Spool implements Closeable {
    private static final byte PUT = 0;
    private static final byte PATCH = 1;
    private static final byte REMOVE = 2;
    private static final int TAIL_BYTES = 8 + 1 + 4 + 8 + 4 + 1;

    /**
     * An edit without its body.
     *
     * @param position where its body lies, followed by its line and links. That is also its place in the input.
     */
    record Item(long position, byte type, int container, long hash, int length, boolean linked) {
        boolean isPut() {
            return type == PUT;
        }

        boolean isRemove() {
            return type == REMOVE;
        }
    }

    /** All edits of one address, in their order. */
    record Group(byte[] key, List<Item> items) {
        Address address() {
            String text = new String(key, UTF_8);
            int first = text.indexOf(0);
            int second = text.indexOf(0, first + 1);
            return new Address(
                    text.substring(0, first),
                    text.substring(first + 1, second),
                    text.substring(second + 1, text.length() - 1));
        }
    }

    private final Path spooled;
    private Path file;
    private final WriteBehind bodies;
    private final SortedKeys keys;
    private @Nullable IndexInput bodyReader;
    private @Nullable BytesRef ahead;

    /** @param likelyKept whether to put it on disk while it is being written, and not only once it is kept */
    Spool(Path folder, boolean likelyKept) throws IOException {
        // A process that has lost its lease may still be writing into this folder.
        spooled = folder.resolve(UUID.randomUUID().toString());
        file = spooled;
        bodies = new WriteBehind(file, likelyKept);
        keys = new SortedKeys(folder);
    }

    /** Bytes that sort as the database sorts addresses. */
    static byte[] key(Address address) {
        return (address.kind() + '\0' + address.key() + '\0' + address.part() + '\0').getBytes(UTF_8);
    }

    long position() {
        return bodies.position();
    }

    void add(Edit edit, int container) throws IOException {
        byte[] key = key(edit.address());
        ByteBuffer item = ByteBuffer.allocate(key.length + TAIL_BYTES).put(key).putLong(position());
        if (edit instanceof Edit.Put put) {
            item.put(PUT).putInt(container).putLong(Body.hash(put.body()));
            write(item, put.line(), put.body(), put.links());
        } else if (edit instanceof Edit.Patch patch) {
            item.put(PATCH).putInt(container).putLong(0);
            write(item, patch.line(), patch.body(), List.of());
        } else {
            item.put(REMOVE).putInt(container).putLong(0);
            write(item, 0, new byte[0], List.of());
        }
        keys.add(item.array());
    }

    private void write(ByteBuffer item, int line, byte[] body, List<Link> links) throws IOException {
        item.putInt(body.length).put((byte) (links.isEmpty() ? 0 : 1));
        bodies.writeBytes(body, body.length);
        bodies.writeVInt(line);
        bodies.writeVInt(links.size());
        for (Link link : links) {
            bodies.writeString(link.kind());
            bodies.writeString(link.target());
        }
    }

    /** Ends the writing and begins the reading. */
    void sort() throws IOException {
        bodies.finish();
        keys.sort();
        ahead = keys.next();
    }

    /** Makes the bodies a file of the state. They are on disk after {@link #awaitKept}. */
    void keep(BodyFolder folder, long id) throws IOException {
        // Windows does not move a file that is mapped.
        IOUtils.close(bodyReader);
        bodyReader = null;
        file = folder.admit(id, file);
        if (folder.isDurable()) {
            bodies.startSync();
        }
    }

    void awaitKept() throws IOException {
        bodies.awaitSync();
    }

    Optional<Group> next() throws IOException {
        BytesRef item = ahead;
        if (item == null) {
            return Optional.empty();
        }
        byte[] key = Arrays.copyOfRange(item.bytes, item.offset, endOfKey(item));
        List<Item> items = new ArrayList<>(1);
        while (item != null && Arrays.equals(key, 0, key.length, item.bytes, item.offset, endOfKey(item))) {
            ByteBuffer tail = ByteBuffer.wrap(item.bytes, endOfKey(item), TAIL_BYTES);
            items.add(new Item(
                    tail.getLong(), tail.get(), tail.getInt(), tail.getLong(), tail.getInt(), tail.get() == 1));
            item = keys.next();
        }
        ahead = item;
        return Optional.of(new Group(key, items));
    }

    private static int endOfKey(BytesRef item) {
        return item.offset + item.length - TAIL_BYTES;
    }

    Edit load(Item item, Address address, String container) throws IOException {
        byte[] body = body(item);
        int line = at(item.position() + item.length()).readVInt();
        return switch (item.type()) {
            case PUT -> new Edit.Put(address, container, body, links(item), line);
            case PATCH -> new Edit.Patch(address, container, body, line);
            default -> new Edit.Remove(address, container);
        };
    }

    byte[] body(Item item) throws IOException {
        byte[] body = new byte[item.length()];
        at(item.position()).readBytes(body, 0, body.length);
        return body;
    }

    List<Link> links(Item item) throws IOException {
        if (!item.linked()) {
            return List.of();
        }
        IndexInput in = at(item.position() + item.length());
        in.readVInt();
        List<Link> links = new ArrayList<>();
        for (int left = in.readVInt(); left > 0; left--) {
            links.add(new Link(in.readString(), in.readString()));
        }
        return links;
    }

    private IndexInput at(long position) throws IOException {
        if (bodyReader == null) {
            try (FSDirectory directory = FSDirectory.open(file.getParent())) {
                bodyReader = directory.openInput(file.getFileName().toString(), IOContext.DEFAULT);
            }
        }
        bodyReader.seek(position);
        return bodyReader;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(bodyReader, keys, bodies);
        Files.deleteIfExists(spooled);
    }
}
