package dev.camelia.bench;

import java.util.List;

/** The measurements of one contender. */
public record Samples(List<Double> values) {
    public Samples {
        values = values.stream().sorted().toList();
    }

    public static Samples of(double value) {
        return new Samples(List.of(value));
    }

    public double median() {
        return (values.get(values.size() / 2) + values.get((values.size() - 1) / 2)) / 2;
    }

    public double percentile(int percent) {
        return values.get((int) Math.ceil(values.size() * percent / 100.0) - 1);
    }

    /** The range as a share of the median. */
    public double spread() {
        return median() == 0 ? 0 : (values.get(values.size() - 1) - values.get(0)) / median();
    }
}
