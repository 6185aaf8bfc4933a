package dev.camelia.config;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Gathers everything that is wrong with a file, so that one run shows it all. */
final class Mistakes {
    private static final int MAX_SHOWN = 50;

    private record Mistake(int line, Problem problem, boolean lack) {}

    private final Path file;
    private final List<Mistake> mistakes = new ArrayList<>();

    Mistakes(Path file) {
        this.file = file;
    }

    void add(int line, String cause, String remedy) {
        add(line, cause, remedy, false);
    }

    /** Something is missing, which {@link Deferred} can put off. */
    void lack(int line, String cause, String remedy) {
        add(line, cause, remedy, true);
    }

    private void add(int line, String cause, String remedy, boolean lack) {
        mistakes.add(new Mistake(line, new Problem(file + ":" + line + ": " + cause, remedy), lack));
    }

    int count() {
        return mistakes.size();
    }

    /** Takes out what was found lacking since there were so many. */
    List<Problem> takeLacks(int since) {
        List<Mistake> recent = mistakes.subList(since, mistakes.size());
        List<Problem> lacks =
                recent.stream().filter(Mistake::lack).map(Mistake::problem).toList();
        recent.removeIf(Mistake::lack);
        return lacks;
    }

    BadUsage failure() {
        return together(mistakes.stream()
                .sorted(Comparator.comparingInt(Mistake::line))
                .map(Mistake::problem)
                .distinct()
                .toList());
    }

    static BadUsage together(List<Problem> problems) {
        if (problems.size() == 1) {
            return new BadUsage(problems.get(0).cause(), problems.get(0).remedy());
        }
        return new BadUsage(
                "The configuration has " + Text.count(problems.size(), "problem") + ":"
                        + problems.stream()
                                .limit(MAX_SHOWN)
                                .map(problem -> "\n  " + problem)
                                .collect(Collectors.joining()),
                "");
    }
}
