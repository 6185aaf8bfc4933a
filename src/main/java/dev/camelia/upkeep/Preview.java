package dev.camelia.upkeep;

import static java.util.Objects.requireNonNull;

import dev.camelia.model.Build;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.state.Worksheet;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A fresh build, written as one NDJSON file for each index. */
public final class Preview {
    private static final int PROBLEMS_KEPT = 20;

    /** @param problems the first few of what is held */
    public record Result(Map<String, Long> records, long held, List<Problem> problems) {}

    private final FreshBuild build;
    private final Map<String, OutputStream> files = new HashMap<>();
    private final Map<String, Long> records = new LinkedHashMap<>();
    private final List<Problem> problems = new ArrayList<>();
    private long held;

    private Preview(FreshBuild build) {
        this.build = build;
    }

    public static Result write(FreshBuild build, Path scratch, Path folder) {
        Preview preview = new Preview(build);
        try (Worksheet worksheet = new Worksheet(scratch)) {
            preview.writeAll(worksheet, Files.createDirectories(folder));
        } catch (IOException | UncheckedIOException e) {
            throw new Failure("the preview cannot be written to " + folder + ": " + e, "Choose another --out.");
        }
        return new Result(preview.records, preview.held, preview.problems);
    }

    public static Path fileOf(Path folder, String index) {
        return folder.resolve(index.replaceAll("[/\\\\]", "_") + ".ndjson");
    }

    private void writeAll(Worksheet worksheet, Path folder) throws IOException {
        try {
            for (IndexSpec index : build.indices()) {
                files.put(index.name(), new BufferedOutputStream(Files.newOutputStream(fileOf(folder, index.name()))));
                records.put(index.name(), 0L);
            }
            build.forEachPage(worksheet, page -> write(page, worksheet));
        } finally {
            for (OutputStream file : files.values()) {
                file.close();
            }
        }
    }

    private void write(Map<String, Build> page, Worksheet worksheet) {
        List<IndexRecord> built = new ArrayList<>();
        List<Worksheet.Line> lines = new ArrayList<>();
        page.forEach((unit, result) -> {
            if (result instanceof Build.Held problem) {
                hold(problem.problem());
            } else if (result instanceof Build.Records some) {
                some.held().forEach(part -> hold(part.problem()));
            }
            for (IndexRecord record : FreshBuild.recordsOf(result)) {
                built.add(record);
                lines.add(new Worksheet.Line(record.index(), record.objectId(), unit, 0));
            }
        });
        List<Boolean> first = worksheet.addBuilt(lines);
        for (int i = 0; i < built.size(); i++) {
            if (first.get(i)) {
                write(built.get(i));
            } else {
                hold(new Problem(
                        Text.quote(lines.get(i).unit()) + " wants the objectID "
                                + Text.quote(lines.get(i).objectId()) + ", which another unit has",
                        "Make their ids differ."));
            }
        }
    }

    private void write(IndexRecord record) {
        byte[] json = Json.bytes(record.fields());
        Optional<Problem> tooBig = build.tooBig(record, json.length);
        if (tooBig.isPresent()) {
            hold(tooBig.get());
            return;
        }
        try {
            OutputStream file = requireNonNull(files.get(record.index()));
            file.write(json);
            file.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        records.merge(record.index(), 1L, Long::sum);
    }

    private void hold(Problem problem) {
        if (held++ < PROBLEMS_KEPT) {
            problems.add(problem);
        }
    }
}
