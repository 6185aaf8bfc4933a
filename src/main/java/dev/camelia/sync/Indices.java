package dev.camelia.sync;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.camelia.algolia.Outlet;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.Mirror;
import dev.camelia.model.Signal;
import dev.camelia.state.Facts;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.Workspace;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The indices that the source declares now. A change in them, or in the mapping, has every unit built again. */
public final class Indices {
    /** Ends the name of the fact which says that an index's records are another writer's. */
    public static final String PARTIAL = "partial";

    private static final String MAPPING = "mapping";

    /**
     * The targets as of one moment.
     *
     * @param byId the live ones and their shadows
     */
    public record View(List<IndexSpec> specs, Map<String, Target> byName, Map<Long, Target> byId) {
        /** The live ones. */
        public Collection<Target> all() {
            return byName.values();
        }

        public Target named(String name) {
            return requireNonNull(byName.get(name));
        }

        boolean isShadow(long target) {
            Target found = byId.get(target);
            return found != null && !found.name().equals(found.spec().name());
        }
    }

    private final Pipeline pipeline;
    private final Workspace workspace;
    private final Signal news;
    private final Function<AlgoliaSettings, ? extends Outlet> outlets;
    private final Map<Long, Traits> traits = new HashMap<>();
    private final Map<AlgoliaSettings, Outlet> opened = new HashMap<>();
    private volatile View view = new View(List.of(), Map.of(), Map.of());
    private Optional<List<IndexSpec>> declared = Optional.empty();
    private long generation = -1;
    private boolean stale = true;

    Indices(Pipeline pipeline, Workspace workspace, Function<AlgoliaSettings, ? extends Outlet> outlets, Signal news) {
        this.news = news;
        this.pipeline = pipeline;
        this.workspace = workspace;
        this.outlets = outlets;
    }

    /** As last known, without asking the source. */
    public View view() {
        return view;
    }

    /** The source may declare something else, though the mirror is the same. */
    synchronized void doubt() {
        stale = true;
    }

    synchronized boolean isCurrent(long mirrorGeneration) {
        return !stale && generation == mirrorGeneration;
    }

    /** Takes notice of shadows that were added, retired or promoted. */
    public synchronized void reopen() {
        declared.ifPresent(this::open);
    }

    public synchronized View current(Mirror mirror) {
        if (mirror.generation() > generation || (stale && mirror.generation() == generation)) {
            List<IndexSpec> specs = pipeline.source().indices(mirror);
            if (!declared.equals(Optional.of(specs))) {
                open(specs);
                declared = Optional.of(specs);
            }
            generation = mirror.generation();
            stale = false;
        }
        return view;
    }

    private void open(List<IndexSpec> specs) {
        PipelineStore store = workspace.store();
        List<Long> ids = store.writeAndGet(tables -> {
            List<Long> targets = specs.stream()
                    .map(spec -> tables.targets().open(pipeline.algoliaOf(spec).identity(), spec.name()))
                    .toList();
            String mapping = pipeline.mapping() + " " + pipeline.shaper().fingerprint() + " "
                    + specs.stream()
                            .map(spec -> pipeline.algoliaOf(spec).identity() + "/" + spec.name())
                            .sorted()
                            .toList();
            ArrayNode names = Json.array();
            specs.forEach(
                    spec -> names.add(Facts.aboutIndex(pipeline.algoliaOf(spec).identity(), spec.name())));
            tables.facts().set(Facts.DECLARED, names);
            for (JsonNode index : names) {
                if (pipeline.sharing().isPartial()) {
                    tables.facts().set(index.asText() + PARTIAL, true);
                } else {
                    tables.facts().clear(index.asText() + PARTIAL);
                }
            }
            if (!tables.facts().get(MAPPING).equals(Optional.of(mapping))) {
                tables.facts().set(MAPPING, mapping);
                tables.facts().owePass(UnitQueue.MAY_DROP_FIELDS);
            }
            return targets;
        });
        Map<String, Target> byName = new LinkedHashMap<>();
        Map<Long, Target> byId = new LinkedHashMap<>();
        for (int i = 0; i < specs.size(); i++) {
            IndexSpec spec = specs.get(i);
            long id = ids.get(i);
            Outlet outlet = opened.computeIfAbsent(pipeline.algoliaOf(spec), this::outletFor);
            Traits numbering = traits.computeIfAbsent(id, absent -> new Traits(store, id));
            Optional<Target> shadow = store.read(tables -> tables.swaps().shadowOf(id))
                    .map(shadowId -> new Target(
                            shadowId,
                            spec.temporaryName(),
                            spec,
                            outlet.withTemporary(spec.temporaryName(), spec.name()),
                            numbering,
                            Optional.empty()));
            Target target = new Target(id, spec.name(), spec, outlet, numbering, shadow);
            byName.put(spec.name(), target);
            byId.put(id, target);
            shadow.ifPresent(temporary -> byId.put(temporary.id(), temporary));
        }
        view = new View(specs, byName, byId);
        workspace.signal().raise();
        news.raise();
    }

    private Outlet outletFor(AlgoliaSettings settings) {
        Outlet outlet = outlets.apply(settings);
        return pipeline.sharing().splitsRecords() ? new SharedOutlet(outlet, pipeline.sharing()) : outlet;
    }
}
