package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.upkeep.Explanation;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Tell why one product is or is not in its indices.")
final class ExplainCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "<pipeline>", description = "Its name, as status shows it.")
    String name = "";

    @Parameters(index = "1", paramLabel = "<id>", description = "A product's id, SKU or objectID.")
    String id = "";

    @Override
    protected int run() {
        try (Site site = site()) {
            Explanation explanation =
                    Explanation.of(id, site.pipeline(name), site.store(name), site.clock(), site.applications());
            ArrayNode units = result().put("id", id).putArray("units");
            if (explanation.units().isEmpty()) {
                say(Text.quote(id) + " is in none of the input that " + name + " has taken in.");
            }
            explanation
                    .units()
                    .forEach(unit -> show(unit, units.addObject(), site.clock().instant()));
            explanation.remarks().forEach(this::say);
            explanation.remarks().forEach(result().putArray("remarks")::add);
            return Exit.DONE;
        }
    }

    private void show(Explanation.Unit unit, ObjectNode json, Instant now) {
        say(Text.shorten(unit.key(), 200) + ": " + unit.verdict());
        json.put("unit", unit.key()).put("verdict", unit.verdict());
        ArrayNode held = json.putArray("held");
        for (Problem problem : unit.held()) {
            say("  held: " + problem);
            held.add(problem.toString());
        }
        unit.nextBuild().ifPresent(due -> {
            say(
                    due.isAfter(now)
                            ? "  It changes by itself at " + due + "."
                            : "  A change has been waiting since " + due + ".");
            json.put("nextBuild", due.toString());
        });
        ArrayNode records = json.putArray("records");
        for (Explanation.Copy copy : unit.records()) {
            say("  " + copy.index() + "/" + Text.shorten(copy.objectId(), 200) + ": " + copy.state()
                    + copy.sent().map(sent -> ", last sent " + sent).orElse(""));
            if (records.isEmpty()) {
                copy.built().ifPresent(record -> say("    " + Text.shorten(record.toString(), 2000)));
            }
            ObjectNode record = records.addObject()
                    .put("index", copy.index())
                    .put("objectID", copy.objectId())
                    .put("state", copy.state())
                    .put("sent", copy.sent().map(Instant::toString).orElse(null));
            record.set("built", copy.built().orElse(null));
            record.set("live", copy.live().orElse(null));
        }
    }
}
