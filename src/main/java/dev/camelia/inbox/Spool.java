package dev.camelia.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.camelia.model.Address;
import dev.camelia.model.Edit;
import dev.camelia.model.Link;
import dev.camelia.state.SortedKeys;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
    private static final int TAIL_BYTES = 8 + 1 + 4 + 8;
    private static final String BODIES = "bodies";

    /**
     * An edit without its body.
     *
     * @param position where the rest of it lies, which is also its place in the input
     */
    record Item(long position, byte type, int container, long hash) {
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

    private final FSDirectory directory;
    private final WriteBehind bodies;
    private final SortedKeys keys;
    private @Nullable IndexInput bodyReader;
    private @Nullable BytesRef ahead;

    Spool(Path folder) throws IOException {
        directory = FSDirectory.open(folder);
        bodies = new WriteBehind(folder.resolve(BODIES));
        keys = new SortedKeys(folder);
    }

    /** Bytes that sort as the database sorts addresses. */
    static byte[] key(Address address) {
        return (address.kind() + '\0' + address.key() + '\0' + address.part() + '\0').getBytes(UTF_8);
    }

    static long hash(byte[] body) {
        return Hashing.komihash5_0().hashBytesToLong(body);
    }

    long position() {
        return bodies.position();
    }

    void add(Edit edit, int container) throws IOException {
        byte[] key = key(edit.address());
        ByteBuffer item = ByteBuffer.allocate(key.length + TAIL_BYTES).put(key).putLong(position());
        if (edit instanceof Edit.Put put) {
            item.put(PUT).putInt(container).putLong(hash(put.body()));
            write(put.line(), put.body(), put.links());
        } else if (edit instanceof Edit.Patch patch) {
            item.put(PATCH).putInt(container);
            write(patch.line(), patch.body(), List.of());
        } else {
            item.put(REMOVE).putInt(container);
            write(0, new byte[0], List.of());
        }
        keys.add(item.array());
    }

    private void write(int line, byte[] body, List<Link> links) throws IOException {
        bodies.writeVInt(line);
        bodies.writeVInt(body.length);
        bodies.writeBytes(body, body.length);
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
        bodyReader = directory.openInput(BODIES, IOContext.DEFAULT);
        ahead = keys.next();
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
            items.add(new Item(tail.getLong(), tail.get(), tail.getInt(), tail.getLong()));
            item = keys.next();
        }
        ahead = item;
        return Optional.of(new Group(key, items));
    }

    private static int endOfKey(BytesRef item) {
        return item.offset + item.length - TAIL_BYTES;
    }

    Edit load(Item item, Address address, String container) throws IOException {
        IndexInput in = requireNonNull(bodyReader);
        in.seek(item.position());
        int line = in.readVInt();
        byte[] body = new byte[in.readVInt()];
        in.readBytes(body, 0, body.length);
        List<Link> links = new ArrayList<>();
        for (int left = in.readVInt(); left > 0; left--) {
            links.add(new Link(in.readString(), in.readString()));
        }
        return switch (item.type()) {
            case PUT -> new Edit.Put(address, container, body, links, line);
            case PATCH -> new Edit.Patch(address, container, body, line);
            default -> new Edit.Remove(address, container);
        };
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(bodyReader, keys, bodies, directory);
    }
}
