package dev.camelia.state;

import com.dynatrace.hash4j.hashing.Hashing;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdDictCompress;
import com.github.luben.zstd.ZstdDictDecompress;
import com.github.luben.zstd.ZstdDictTrainer;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of mirror entries. Writing many is bound by the disk, so the first large write trains a Zstandard
 * dictionary for the pipeline, which never changes afterwards. A stored body begins with its original length, with
 * zero if it is stored as it is, or with the mark of {@link Body.Filed}.
 */
public final class Bodies {
    private static final String NAME = "dictionary-name";
    private static final String CONTENT = "dictionary";
    private static final int HEADER = Integer.BYTES;
    private static final int DICTIONARY_BYTES = 16 << 10;
    private static final int SAMPLE_BYTES = 2 << 20;
    private static final int LONGEST_SAMPLE = 8 << 10;

    private static final int LEVEL = 1;
    private static final int BODIES_A_TASK = 500;

    /** By a hash of their content, since one process may open several states. */
    private static final Map<String, Dictionary> LOADED = new ConcurrentHashMap<>();

    /** Contexts hold native memory, so they are lent out and kept. */
    private record Dictionary(ZstdDictCompress packing, ZstdDictDecompress unpacking, Deque<ZstdDecompressCtx> idle) {}

    private final Facts facts;
    private final Optional<BodyFolder> files;
    private @Nullable Dictionary dictionary;

    Bodies(Facts facts, Optional<BodyFolder> files) {
        this.files = files;
        this.facts = facts;
    }

    /** A dictionary for a pipeline that has none, if these bodies are enough to be worth one. */
    public Optional<byte[]> train(List<Body> all) {
        List<byte[]> bodies = all.stream()
                .filter(Body.Bytes.class::isInstance)
                .map(body -> ((Body.Bytes) body).content())
                .toList();
        if (bodies.stream().mapToLong(body -> body.length).sum() < SAMPLE_BYTES || facts.has(NAME)) {
            return Optional.empty();
        }
        ZstdDictTrainer trainer = new ZstdDictTrainer(SAMPLE_BYTES, DICTIONARY_BYTES, LEVEL);
        bodies.forEach(body -> trainer.addSample(Arrays.copyOf(body, Math.min(body.length, LONGEST_SAMPLE))));
        try {
            return Optional.of(trainer.trainSamples());
        } catch (ZstdException tooFewSamples) {
            return Optional.empty();
        }
    }

    public void adopt(byte[] content) {
        facts.set(NAME, Hashing.komihash5_0().hashBytesToLong(content));
        facts.set(CONTENT, Base64.getEncoder().encodeToString(content));
    }

    public List<byte[]> pack(List<Body> bodies) {
        if (!facts.has(NAME) || bodies.stream().allMatch(Body.Filed.class::isInstance)) {
            return bodies.stream().map(Bodies::plain).toList();
        }
        ZstdDictCompress packing = dictionary().packing();
        return IntStream.range(0, (bodies.size() + BODIES_A_TASK - 1) / BODIES_A_TASK)
                .parallel()
                .mapToObj(task ->
                        bodies.subList(task * BODIES_A_TASK, Math.min(bodies.size(), (task + 1) * BODIES_A_TASK)))
                .flatMap(part -> pack(part, packing).stream())
                .toList();
    }

    private static List<byte[]> pack(List<Body> bodies, ZstdDictCompress packing) {
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            context.setLevel(LEVEL).setDictID(false).setContentSize(false).loadDict(packing);
            return bodies.stream()
                    .map(body -> body instanceof Body.Bytes bytes && bytes.content().length >= Body.SMALL
                            ? framed(bytes.content().length, context.compress(bytes.content()))
                            : plain(body))
                    .toList();
        }
    }

    private static byte[] plain(Body body) {
        return body instanceof Body.Bytes bytes ? framed(0, bytes.content()) : ((Body.Filed) body).stored();
    }

    private static byte[] framed(int length, byte[] content) {
        return ByteBuffer.allocate(HEADER + content.length)
                .putInt(length)
                .put(content)
                .array();
    }

    byte[] read(Body.Filed body) {
        return files.orElseThrow().read(body);
    }

    byte[] unpack(byte[] stored) {
        int length = ByteBuffer.wrap(stored).getInt();
        if (length < 0) {
            return read(Body.Filed.in(stored).orElseThrow());
        } else if (length == 0) {
            return Arrays.copyOfRange(stored, HEADER, stored.length);
        }
        Dictionary known = dictionary();
        ZstdDecompressCtx context = known.idle().pollFirst();
        if (context == null) {
            context = new ZstdDecompressCtx().loadDict(known.unpacking());
        }
        byte[] body = new byte[length];
        context.decompressByteArray(body, 0, length, stored, HEADER, stored.length - HEADER);
        known.idle().addFirst(context);
        return body;
    }

    private Dictionary dictionary() {
        if (dictionary == null) {
            dictionary = LOADED.computeIfAbsent(facts.get(NAME).orElseThrow(), name -> {
                byte[] content = Base64.getDecoder().decode(facts.get(CONTENT).orElseThrow());
                return new Dictionary(
                        new ZstdDictCompress(content, LEVEL),
                        new ZstdDictDecompress(content),
                        new ConcurrentLinkedDeque<>());
            });
        }
        return dictionary;
    }
}
