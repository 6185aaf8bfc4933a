package dev.camelia.console;

import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Targets;
import dev.camelia.sync.Status;
import java.time.Duration;
import java.util.Optional;

/**
 * A pipeline at a glance.
 *
 * @param trouble why this node could not start it
 */
public record Standing(String name, Status status, Duration behind, Optional<Problem> trouble) {
    /** A change that has waited less is simply on its way. */
    private static final Duration PROMPT = Duration.ofSeconds(10);

    public String state() {
        if (status.runner().isEmpty()) {
            return "not running";
        }
        if (status.paused() || status.isFailing() || behind.compareTo(PROMPT) >= 0) {
            return status.state();
        } else if (status.held() > 0) {
            return "holding";
        }
        if (status.reindexing()) {
            return "reindexing";
        }
        return status.state().equals("behind") ? "sending" : records() == 0 ? "empty" : status.state();
    }

    public Tone tone() {
        return switch (state()) {
            case "up to date" -> Tone.GOOD;
            case "empty" -> Tone.IDLE;
            case "sending", "reindexing" -> Tone.BUSY;
            case "failing", "not running" -> Tone.BAD;
            default -> Tone.WARN;
        };
    }

    public long records() {
        return status.indices().stream().mapToLong(Targets.Row::records).sum();
    }

    /** Its state and the reason for it. */
    public String headline() {
        return name
                + switch (state()) {
                    case "holding" -> " has " + Text.number(status.held()) + " held";
                    case "behind" -> " is " + Formats.wording(behind) + " behind";
                    default -> " is " + state();
                };
    }

    public String reason() {
        return switch (state()) {
            case "not running" -> trouble.map(Problem::toString).orElse("No service holds its lease.");
            case "paused" ->
                status.stoppedRoutes().isEmpty()
                        ? "Nothing is written until it is resumed. No change is lost."
                        : "Stopped in Hawtio: " + String.join(", ", status.stoppedRoutes()) + ". No change is lost.";
            case "failing", "holding" ->
                status.holds().stream()
                        .filter(row -> (row.hold().kind() == Hold.Kind.FAILING) == status.isFailing()
                                && row.decision() != Holds.Decision.ACKNOWLEDGED)
                        .map(row -> row.hold().problem().cause())
                        .findFirst()
                        .orElse("");
            case "empty" -> "Its source has given no records yet. They are sent as soon as it does.";
            case "reindexing" -> "Changes keep reaching search while the indices are rebuilt.";
            case "up to date" -> "Every change that has arrived is searchable.";
            default ->
                status.backlog() == 0
                        ? "Algolia has yet to publish what it was sent."
                        : Text.count(status.backlog(), "change") + " on the way.";
        };
    }
}
