package dev.camelia.sync;

import dev.camelia.algolia.Outlet;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Mirror;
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
    private static final String MAPPING = "mapping";

    /** The targets as of one moment. */
    public record View(Map<String, Target> byName, Map<Long, Target> byId) {
        public Collection<Target> all() {
            return byId.values();
        }
    }

    private final Pipeline pipeline;
    private final Workspace workspace;
    private final Function<AlgoliaSettings, ? extends Outlet> outlets;
    private final Map<Long, Traits> traits = new HashMap<>();
    private volatile View view = new View(Map.of(), Map.of());
    private Optional<List<IndexSpec>> declared = Optional.empty();
    private long generation = -1;
    private boolean stale = true;

    Indices(Pipeline pipeline, Workspace workspace, Function<AlgoliaSettings, ? extends Outlet> outlets) {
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

    synchronized View current(Mirror mirror) {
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
            List<Long> opened = specs.stream()
                    .map(spec -> tables.targets().open(pipeline.algoliaOf(spec).identity(), spec.name()))
                    .toList();
            String mapping = pipeline.mapping() + " " + pipeline.shaper().fingerprint() + " "
                    + specs.stream()
                            .map(spec -> pipeline.algoliaOf(spec).identity() + "/" + spec.name())
                            .sorted()
                            .toList();
            if (!tables.facts().get(MAPPING).equals(Optional.of(mapping))) {
                tables.facts().set(MAPPING, mapping);
                tables.facts().owePass(UnitQueue.MAY_DROP_FIELDS);
            }
            return opened;
        });
        Map<String, Target> byName = new LinkedHashMap<>();
        Map<Long, Target> byId = new LinkedHashMap<>();
        for (int i = 0; i < specs.size(); i++) {
            IndexSpec spec = specs.get(i);
            long id = ids.get(i);
            Target target = new Target(
                    id,
                    spec.name(),
                    spec,
                    outlets.apply(pipeline.algoliaOf(spec)),
                    traits.computeIfAbsent(id, absent -> new Traits(store, id)));
            byName.put(spec.name(), target);
            byId.put(id, target);
        }
        view = new View(byName, byId);
        workspace.signal().raise();
    }
}
