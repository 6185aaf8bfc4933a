package dev.camelia.sync;

import dev.camelia.algolia.Outlet;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.Signal;
import dev.camelia.state.Workspace;
import java.util.function.Function;

/** The parts between a pipeline's queue and its indices. */
record Sending(Indices indices, Pass pass, Sender sender, Guard guard, Publishing publishing, Doubts doubts) {
    /** @param news is raised when the indices change */
    static Sending of(
            Pipeline pipeline, Workspace workspace, Function<AlgoliaSettings, ? extends Outlet> outlets, Signal news) {
        Claims claims = new Claims(workspace);
        Indices indices = new Indices(pipeline, workspace, outlets, news);
        Publishing publishing = new Publishing(workspace);
        Guard guard = new Guard(pipeline, workspace);
        Sender sender = new Sender(
                pipeline,
                workspace,
                indices,
                claims,
                publishing,
                guard,
                outlets.apply(pipeline.algolia()).application().chunks());
        return new Sending(
                indices,
                new Pass(pipeline.source(), workspace, indices, claims),
                sender,
                guard,
                publishing,
                new Doubts(workspace, claims, pipeline.algolia().quietTime()));
    }
}
