package dev.camelia.campaign;

import dev.camelia.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges whether what a service holds on to stays flat. The first third of the samples is its warming up. */
final class Soak {
    /** With how much it may rise from the middle third to the last, which covers pools, caches and chance. */
    enum Resource {
        HEAP("KB of heap", 3000),
        THREADS("threads", 6),
        FILES("open files", 8),
        STATE("KB of state", 500);

        private final String unit;
        private final long slack;

        Resource(String unit, long slack) {
            this.unit = unit;
            this.slack = slack;
        }
    }

    static final int SAMPLES = 30;

    private final List<Map<Resource, Long>> samples = new ArrayList<>();

    /** Returns the sample in words. */
    String add(Map<Resource, Long> sample) {
        samples.add(sample);
        return Stream.of(Resource.values())
                .map(resource -> Text.number(sample.get(resource)) + " " + resource.unit)
                .collect(Collectors.joining(", "));
    }

    List<String> leaks() {
        return Stream.of(Resource.values())
                .filter(resource -> median(resource, 2) - median(resource, 1) > resource.slack)
                .map(resource -> "from %s to %s %s"
                        .formatted(Text.number(median(resource, 1)), Text.number(median(resource, 2)), resource.unit))
                .toList();
    }

    private long median(Resource resource, int third) {
        List<Long> values = samples.subList(samples.size() * third / 3, samples.size() * (third + 1) / 3).stream()
                .map(sample -> sample.get(resource))
                .sorted()
                .toList();
        return values.get(values.size() / 2);
    }
}
