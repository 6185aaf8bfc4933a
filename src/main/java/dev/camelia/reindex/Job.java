package dev.camelia.reindex;

import dev.camelia.algolia.RemoteIndex;
import dev.camelia.model.Failure;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Tables;
import dev.camelia.state.Workspace;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Sharing;
import dev.camelia.sync.Target;
import java.util.List;
import java.util.function.Consumer;

/** What the steps of one reindex share. */
record Job(Engine engine, Plan plan) {
    Workspace workspace() {
        return engine.workspace();
    }

    PipelineStore store() {
        return workspace().store();
    }

    long now() {
        return workspace().now().toEpochMilli();
    }

    List<Target> swapped() {
        return targets(plan.swapped);
    }

    List<Target> inPlace() {
        return targets(plan.inPlace);
    }

    /** An index that the pipeline no longer has is left alone. */
    List<Target> targets(List<String> names) {
        return engine.indices().view().all().stream()
                .filter(target -> names.contains(target.name()))
                .toList();
    }

    static RemoteIndex temporary(Target live) {
        return live.application().index(live.spec().temporaryName());
    }

    static RemoteIndex previous(Target live) {
        return live.application().index(live.name() + "_previous");
    }

    static String application(Target target) {
        return target.application().settings().identity();
    }

    static Target shadow(Target live) {
        return live.shadow()
                .orElseThrow(() -> new Abandonment(
                        "the application of " + live.name() + " changed during the reindex", "Reindex again."));
    }

    boolean isShared(Target live) {
        Sharing sharing = engine.pipeline().sharing();
        return sharing.splitsRecords()
                || store().read(tables ->
                        tables.neighbours(sharing.neighbours()).share(live.id()));
    }

    /** Whether a pipeline fills an index of this name beside the live one. */
    boolean isTaken(Target live, String name) {
        return store().read(tables -> tables.swaps().isLive(application(live), name));
    }

    void copySetup(Target live) {
        if (live.remote().settings().isPresent()) {
            plan.await(live, live.remote().copySetupTo(live.spec().temporaryName()));
        }
    }

    /** Stores the next step, in one transaction with what it depends on. */
    boolean advance(Plan.Step step, Consumer<Tables> alongside) {
        plan.step = step;
        store().write(tables -> {
            alongside.accept(tables);
            plan.store(tables);
        });
        return true;
    }

    boolean advance(Plan.Step step) {
        return advance(step, tables -> {});
    }

    /** Whether nothing that went unanswered can still land. */
    boolean isQuiet() {
        return now() >= plan.quietAt
                && store().read(tables -> tables.flights().doubted().isEmpty());
    }

    /** A reindex that cannot succeed. The live index stays as it is. */
    static final class Abandonment extends Failure {
        Abandonment(String cause, String remedy) {
            super(cause, remedy);
        }
    }
}
