package dev.camelia.console;

import dev.camelia.model.FileFormat;
import dev.camelia.model.Watch;
import dev.camelia.routes.Fleet;
import dev.camelia.state.Facts;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Samples.Scale;
import dev.camelia.state.Targets;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Pipeline;
import dev.camelia.upkeep.Replicas;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

/** How all pipelines stand, and how one does. */
@Controller
final class OverviewPages {
    private static final int ROWS = 8;

    public record Index(String name, long records, boolean publishing, List<Replica> replicas) {}

    public record Replica(String name, String kind) {}

    private final Pipelines pipelines;
    private final Fleet fleet;
    private final Instant started;

    OverviewPages(Pipelines pipelines, Fleet fleet) {
        this.pipelines = pipelines;
        this.fleet = fleet;
        started = pipelines.now();
    }

    @GetMapping("/")
    String overview(@RequestParam Optional<Scale> scale, Model model) {
        List<String> names = pipelines.names();
        List<Standing> standings =
                names.stream().map(name -> pipelines.standing(name, 3)).toList();
        model.addAttribute("standings", standings)
                .addAttribute(
                        "troubled",
                        standings.stream()
                                .filter(standing -> standing.tone().compareTo(Tone.WARN) >= 0)
                                .sorted(Comparator.comparing(Standing::tone).reversed())
                                .toList())
                .addAttribute("unfilled", standings.stream().allMatch(standing -> standing.tone() == Tone.IDLE))
                .addAttribute("sending", standings.stream().anyMatch(standing -> standing.tone() == Tone.BUSY));
        addActivity(names, scale, model);
        return "overview";
    }

    @GetMapping("/pipelines/{name}")
    String pipeline(
            @PathVariable String name,
            @RequestParam Optional<Scale> scale,
            @RequestParam(defaultValue = "") String input,
            Model model) {
        Pipeline pipeline = pipelines.named(name);
        Standing standing = pipelines.standing(name, 3);
        Instant now = pipelines.now();
        model.addAttribute("standing", standing)
                .addAttribute("input", input)
                .addAttribute("searchable", pipeline.storefront().isPresent());
        PipelineStore store = pipelines.store(name);
        store.inspect(tables -> model.addAttribute("switchedOff", tables.facts().has(Facts.PAUSED))
                .addAttribute(
                        "indices",
                        standing.status().indices().stream()
                                .map(row -> index(row, store))
                                .toList())
                .addAttribute(
                        "reindex",
                        dev.camelia.reindex.Plan.of(tables)
                                .map(plan -> ReindexView.of(plan, tables))
                                .orElse(null))
                .addAttribute(
                        "locations",
                        pipeline.source().files().map(FileFormat::locations).orElse(List.of()).stream()
                                .map(location -> LocationView.of(
                                        location,
                                        input,
                                        tables,
                                        fleet.engine(name).flatMap(Engine::inbox)))
                                .toList())
                .addAttribute(
                        "watches",
                        pipeline.source().watches().stream().map(Watch::name).toList())
                .addAttribute("waiting", tables.glimpses().waiting(now, ROWS))
                .addAttribute("timers", tables.glimpses().timers(now, ROWS)));
        addActivity(List.of(name), scale, model);
        return "pipeline";
    }

    private static Index index(Targets.Row row, PipelineStore store) {
        return new Index(
                row.name(),
                row.records(),
                row.task().isPresent(),
                Replicas.ownedOf(store, row.application(), row.name()).read().properties().stream()
                        .map(replica -> new Replica(
                                replica.getKey(),
                                replica.getValue().path("virtual").asBoolean() ? "virtual replica" : "replica"))
                        .toList());
    }

    private void addActivity(List<String> names, Optional<Scale> chosen, Model model) {
        Duration running = Duration.between(started, pipelines.now());
        Scale scale = chosen.orElse(
                running.toMinutes() < 30 ? Scale.MINUTES : running.toHours() < 6 ? Scale.HOUR : Scale.DAY);
        Map<Scale, String> scales = new EnumMap<>(Scale.class);
        Stream.of(Scale.values()).forEach(each -> scales.put(each, Charts.nameOf(each)));
        model.addAttribute("scale", scale)
                .addAttribute("scales", scales)
                .addAttribute("charts", pipelines.charts(names, scale))
                .addAttribute("runs", pipelines.latestRuns(names));
    }
}
