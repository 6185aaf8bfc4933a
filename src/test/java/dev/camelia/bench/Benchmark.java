package dev.camelia.bench;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs scenarios and prints their table as Markdown. */
@Command(
        name = "benchmark",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Times Camelia and its baselines side by side, as whole processes, against the local Algolia.",
        footer = "Exits with 1 if a scenario failed or left a wrong index, and with 3 if a target was missed.")
public final class Benchmark implements Callable<Integer> {
    private static final List<String> HEADINGS =
            List.of("Work", "Camelia", "Baseline", "Its figure", "Ratio", "Target", "Verdict");

    @Parameters(
            paramLabel = "SCENARIO",
            description = "Which to run; all if none is named.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    private List<String> names = new ArrayList<>();

    @Option(names = "--records", description = "The size of the catalog.")
    private int records = 1_000_000;

    @Option(names = "--runs", description = "How often each contender runs.")
    private int runs = 3;

    @Option(
            names = "--path",
            split = ",",
            paramLabel = "PATH",
            description = "Only these paths of the scenario wide.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    private List<String> paths = new ArrayList<>();

    @Option(names = "--list", description = "Names the scenarios.")
    private boolean list;

    @Option(names = "--scratch", description = "Where inputs and state are written.")
    private Path scratch = Path.of("target", "benchmark");

    @Option(names = "--launcher", description = "The script that starts Camelia; without it, this class path does.")
    private Path launcher;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmark()).execute(args));
    }

    @Override
    public Integer call() {
        Map<String, Class<?>> scenarios = scenarios();
        if (list) {
            scenarios.keySet().forEach(System.out::println);
            return 0;
        }
        if (!scenarios.keySet().containsAll(names) || records < 100 || runs < 1) {
            System.err.println("Give at least 100 records and 1 run. The scenarios are "
                    + String.join(", ", scenarios.keySet()) + ".");
            return 2;
        }
        List<Result> results = new ArrayList<>();
        List<String> failed = new ArrayList<>();
        for (String name : names.isEmpty() ? scenarios.keySet() : names) {
            System.err.println(name);
            try {
                results.addAll(run(scenarios.get(name), failed));
            } catch (Exception | AssertionError e) {
                System.err.println(name + " failed: " + e);
                failed.add(name);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%n%,d records, Java %s, %d cores. Each figure is the median of %d, with the range in percent of it.%n%n",
                records,
                Runtime.version().feature(),
                Runtime.getRuntime().availableProcessors(),
                runs);
        System.out.print(table(results));
        if (!failed.isEmpty()) {
            System.out.println("\nFailed: " + String.join(", ", failed));
            return 1;
        }
        return results.stream().allMatch(Result::met) ? 0 : 3;
    }

    private List<Result> run(Class<?> scenario, List<String> failed) throws Exception {
        try (Bench bench = new Bench(records, runs, paths, Optional.ofNullable(launcher), scratch)) {
            Thread onInterrupt = new Thread(bench::close);
            Runtime.getRuntime().addShutdownHook(onInterrupt);
            List<Result> results = scenario.asSubclass(Scenario.class)
                    .getConstructor()
                    .newInstance()
                    .run(bench);
            failed.addAll(bench.failures());
            return results;
        }
    }

    private static Map<String, Class<?>> scenarios() {
        Map<String, Class<?>> scenarios = new TreeMap<>();
        for (JavaClass found : new ClassFileImporter().importPackages("dev.camelia.bench.scenario")) {
            if (found.isAssignableTo(Scenario.class)) {
                scenarios.put(
                        found.getSimpleName().replaceAll("(?<=.)(?=[A-Z])", "-").toLowerCase(Locale.ROOT),
                        found.reflect());
            }
        }
        return scenarios;
    }

    static String table(List<Result> results) {
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        results.forEach(result -> rows.add(result.cells()));
        int[] widths = IntStream.range(0, HEADINGS.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        rows.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> row.get(column)
                                + " ".repeat(widths[column] - row.get(column).length()))
                        .collect(Collectors.joining(" | ", "| ", " |\n")))
                .collect(Collectors.joining());
    }
}
