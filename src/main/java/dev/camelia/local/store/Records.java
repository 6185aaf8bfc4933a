package dev.camelia.local.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The records of an index in order of first arrival, so that a browse can go on from a number while writes continue. */
public final class Records {
    /** A record's place. It stays in the list for a while after the record is deleted. */
    public static final class Seat {
        private final long number;
        private StoredRecord record;
        private boolean vacated;

        private Seat(long number, StoredRecord record) {
            this.number = number;
            this.record = record;
        }

        public long number() {
            return number;
        }

        public StoredRecord record() {
            return record;
        }
    }

    private final Map<String, Seat> byId = new HashMap<>();
    private final List<Seat> seats = new ArrayList<>();
    private long version;
    private long bytes;

    public Optional<StoredRecord> get(String id) {
        return Optional.ofNullable(byId.get(id)).map(Seat::record);
    }

    public void put(StoredRecord record) {
        Seat fresh = new Seat(++version, record);
        Seat taken = byId.putIfAbsent(record.id(), fresh);
        bytes += record.size();
        if (taken == null) {
            seats.add(fresh);
        } else {
            bytes -= taken.record.size();
            taken.record = record;
        }
    }

    public void remove(String id) {
        Seat seat = byId.remove(id);
        if (seat != null) {
            version++;
            seat.vacated = true;
            bytes -= seat.record.size();
            if (seats.size() > 2 * byId.size()) {
                seats.removeIf(old -> old.vacated);
            }
        }
    }

    public int size() {
        return byId.size();
    }

    public long bytes() {
        return bytes;
    }

    /** Grows with every change. */
    public long version() {
        return version;
    }

    public Stream<Seat> from(long number) {
        int low = 0;
        int high = seats.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (seats.get(middle).number < number) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return seats.subList(low, seats.size()).stream().filter(seat -> !seat.vacated);
    }

    public Stream<StoredRecord> stream() {
        return from(0).map(Seat::record);
    }

    public Records copy() {
        Records copy = new Records();
        stream().forEach(copy::put);
        return copy;
    }
}
