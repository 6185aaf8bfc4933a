package dev.camelia.state;

import dev.camelia.model.RecordHash;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;

/** Writes that have left, or are about to, and whose outcome is not known for sure. */
public final class Flights {
    /** @param hash empty for a deletion */
    public record Sent(Slot slot, String unit, Optional<RecordHash> hash) {}

    private final Sql sql;
    private final long pipeline;

    Flights(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public long add(List<Sent> writes) {
        long id = sql.reserve("flight", 1);
        sql.update("INSERT INTO flight (id, pipeline, writes) VALUES (?, ?, ?)", id, pipeline, encode(writes));
        return id;
    }

    public void remove(long id) {
        sql.update("DELETE FROM flight WHERE id = ?", id);
    }

    /** Keeps a flight for as long as it may still land. */
    public void doubt(long id, Instant until) {
        sql.update("UPDATE flight SET doubt_until = ? WHERE id = ?", until.toEpochMilli(), id);
    }

    public List<Long> unanswered() {
        return ids("doubt_until IS NULL");
    }

    public List<Long> doubted() {
        return ids("doubt_until IS NOT NULL");
    }

    public List<Long> doubtedUntil(Instant moment) {
        return ids("doubt_until <= " + moment.toEpochMilli());
    }

    public List<Sent> writes(long id) {
        return sql.first("SELECT writes FROM flight WHERE id = ?", rs -> decode(rs.getBytes(1)), id)
                .orElse(List.of());
    }

    private List<Long> ids(String condition) {
        return sql.list(
                "SELECT id FROM flight WHERE pipeline = ? AND " + condition + " ORDER BY id",
                rs -> rs.getLong(1),
                pipeline);
    }

    private static byte[] encode(List<Sent> writes) {
        ByteBuffersDataOutput out = new ByteBuffersDataOutput();
        for (Sent write : writes) {
            out.writeLong(write.slot().target());
            out.writeString(write.slot().objectId());
            out.writeString(write.unit());
            out.writeByte((byte) (write.hash().isPresent() ? 1 : 0));
            if (write.hash().isPresent()) {
                out.writeLong(write.hash().get().high());
                out.writeLong(write.hash().get().low());
            }
        }
        return out.toArrayCopy();
    }

    private static List<Sent> decode(byte[] bytes) {
        List<Sent> writes = new ArrayList<>();
        ByteArrayDataInput in = new ByteArrayDataInput(bytes);
        try {
            while (!in.eof()) {
                writes.add(new Sent(
                        new Slot(in.readLong(), in.readString()),
                        in.readString(),
                        in.readByte() == 1
                                ? Optional.of(new RecordHash(in.readLong(), in.readLong()))
                                : Optional.empty()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return writes;
    }
}
