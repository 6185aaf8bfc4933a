package dev.camelia.algolia;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A batch request around records that are JSON already, so that the client does not serialise them again. */
final class BatchBody extends JsonSerializable.Base {
    private final List<Write> writes;
    private final boolean oneIndex;
    private @Nullable ByteArrayOutputStream compressed;

    BatchBody(List<Write> writes) {
        this.writes = writes;
        oneIndex = writes.stream()
                .allMatch(write -> write.index().equals(writes.get(0).index()));
    }

    String path() {
        return (oneIndex ? Connection.indexPath(writes.get(0).index()) : "1/indexes/*") + "/batch";
    }

    Map<String, Long> tasksIn(JsonNode answer) {
        Map<String, Long> tasks = new HashMap<>();
        for (String index : writes.stream().map(Write::index).distinct().toList()) {
            tasks.put(
                    index,
                    Connection.task(
                            oneIndex
                                    ? answer.path("taskID")
                                    : answer.path("taskID").path(index)));
        }
        return tasks;
    }

    /** Compresses at the fastest level: the client's own gzip takes twice as long, and again for each attempt. */
    void compress() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(
                writes.stream().mapToInt(Write::weight).sum() / 2);
        try (OutputStream gzip = new GZIPOutputStream(bytes, 1 << 16) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            writeTo(gzip);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        compressed = bytes;
    }

    boolean isCompressed() {
        return compressed != null;
    }

    @Override
    public void serialize(JsonGenerator generator, SerializerProvider provider) throws IOException {
        generator.flush();
        OutputStream request = (OutputStream) generator.getOutputTarget();
        if (compressed == null) {
            writeTo(request);
        } else {
            compressed.writeTo(request);
        }
    }

    private void writeTo(OutputStream target) throws IOException {
        // Each write to the client's stream can become a packet of its own.
        OutputStream out = new BufferedOutputStream(target, 1 << 16);
        Map<String, byte[]> openings = new HashMap<>();
        out.write("{\"requests\":[".getBytes(UTF_8));
        for (int i = 0; i < writes.size(); i++) {
            Write write = writes.get(i);
            if (i > 0) {
                out.write(',');
            }
            out.write(openings.computeIfAbsent(write.action().wireName() + write.index(), key -> opening(write)));
            out.write(write.body());
            out.write('}');
        }
        out.write("]}".getBytes(UTF_8));
        out.flush();
    }

    private byte[] opening(Write write) {
        ObjectNode request = Json.object().put("action", write.action().wireName());
        String text = (oneIndex ? request : request.put("indexName", write.index())).toString();
        return (text.substring(0, text.length() - 1) + ",\"body\":").getBytes(UTF_8);
    }

    @Override
    public void serializeWithType(JsonGenerator generator, SerializerProvider provider, TypeSerializer types)
            throws IOException {
        serialize(generator, provider);
    }
}
