package dev.camelia.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Failure;
import dev.camelia.model.Text;
import dev.camelia.state.Reloads;
import dev.camelia.sync.Lease;
import java.time.Duration;
import picocli.CommandLine.Command;

@Command(name = "reload", description = "Have the service read its file again, and restart the pipelines that changed.")
final class ReloadCommand extends Subcommand {
    /** A pipeline takes up to 20 s to finish what it has in flight. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration PAUSE = Duration.ofMillis(50);

    @Override
    protected int run() throws InterruptedException {
        try (Site site = site()) {
            if (!site.hasState()
                    || site.database().pipelineNames().stream()
                            .allMatch(name -> site.database()
                                    .pipeline(name)
                                    .read(tables -> Lease.holder(tables, site.clock()))
                                    .isEmpty())) {
                throw new Failure(
                        "no service is running on this state, so there is nothing to reload",
                        "The file is in order. Start the service with " + command("run") + ".");
            }
            JsonNode outcome = await(site.database().reloads(), site.caller());
            if (outcome.has("error")) {
                throw new BadUsage(
                        "the service keeps its pipelines as they were, because "
                                + outcome.path("error").asText(),
                        outcome.path("remedy").asText());
            }
            outcome.path("pipelines")
                    .properties()
                    .forEach(change ->
                            say(change.getKey() + ": " + change.getValue().asText()));
            if (outcome.path("needsRestart").asBoolean()) {
                say("The changes to server or state take effect at the next start.");
            }
            result().setAll((ObjectNode) outcome);
            return Exit.DONE;
        }
    }

    private static JsonNode await(Reloads reloads, String caller) throws InterruptedException {
        long request = reloads.ask(caller);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (reloads.outcome(request).isEmpty() && System.nanoTime() < deadline) {
            Thread.sleep(PAUSE.toMillis());
        }
        return reloads.outcome(request)
                .orElseThrow(() -> new Failure(
                        "no service answered within " + Text.duration(PATIENCE), "See its log, or restart it."));
    }
}
