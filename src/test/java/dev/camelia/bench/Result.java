package dev.camelia.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** A row of the table: Camelia against a baseline, and the ratio that it is meant to reach. */
public record Result(
        String work, Samples ours, String baseline, Samples theirs, String unit, boolean speedUp, double target) {

    /** Camelia should be at least {@code times} as fast. */
    public static Result faster(String work, Samples ours, String baseline, Samples theirs, double times) {
        return new Result(work, ours, baseline, theirs, "s", true, times);
    }

    /** Camelia should take at most {@code times} what the baseline takes. */
    public static Result atMost(String work, Samples ours, String baseline, Samples theirs, double times) {
        return new Result(work, ours, baseline, theirs, "s", false, times);
    }

    /** For measurements that are not seconds. */
    public Result in(String otherUnit) {
        return new Result(work, ours, baseline, theirs, otherUnit, speedUp, target);
    }

    double ratio() {
        return speedUp ? theirs.median() / ours.median() : ours.median() / theirs.median();
    }

    boolean met() {
        return speedUp ? ratio() >= target : ratio() <= target;
    }

    List<String> cells() {
        return List.of(
                work,
                cell(ours),
                baseline,
                cell(theirs),
                figure(ratio()) + (speedUp ? "x as fast" : "x as much"),
                (speedUp ? "at least " : "at most ") + figure(target) + "x",
                met() ? "met" : "MISSED");
    }

    private String cell(Samples samples) {
        String spread = samples.values().size() > 1 ? " (" + Math.round(samples.spread() * 100) + "%)" : "";
        return figure(samples.median()) + " " + unit + spread;
    }

    private static String figure(double value) {
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }
}
