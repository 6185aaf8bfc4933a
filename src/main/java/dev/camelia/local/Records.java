package dev.camelia.local;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The records of an index in order of first arrival, so that a browse can go on from a number while writes continue. */
final class Records {
    /** A record's place. It stays in the list for a while after the record is deleted. */
    static final class Seat {
        private final long number;
        private StoredRecord record;
        private boolean vacated;

        private Seat(long number, StoredRecord record) {
            this.number = number;
            this.record = record;
        }

        long number() {
            return number;
        }

        StoredRecord record() {
            return record;
        }
    }

    private final Map<String, Seat> byId = new HashMap<>();
    private final List<Seat> seats = new ArrayList<>();
    private long version;
    private long bytes;
    private Corpus corpus = new Corpus();

    Optional<StoredRecord> get(String id) {
        return Optional.ofNullable(byId.get(id)).map(Seat::record);
    }

    void put(StoredRecord record) {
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

    void remove(String id) {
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

    int size() {
        return byId.size();
    }

    long bytes() {
        return bytes;
    }

    /** Grows with every change. */
    long version() {
        return version;
    }

    Stream<Seat> from(long number) {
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

    Stream<StoredRecord> stream() {
        return from(0).map(Seat::record);
    }

    /** These records as a search needs them. */
    Corpus corpus() {
        if (corpus.mostlyOutdated()) {
            corpus = new Corpus();
        }
        corpus.catchUp(this);
        return corpus;
    }

    Records copy() {
        Records copy = new Records();
        stream().forEach(copy::put);
        return copy;
    }
}
