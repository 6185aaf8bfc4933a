package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Refusal;
import dev.camelia.model.Address;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Outline;
import dev.camelia.model.Problem;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Text;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Ledger;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Slot;
import dev.camelia.state.Workspace;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Sharing;
import dev.camelia.sync.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * First contact with an index. If it has records, the ledger is filled from them, so that only what differs is sent.
 * Those that no unit then claims are reported and forgotten: they are somebody else's.
 */
public final class Takeover {
    private static final String TOPIC = "contact";
    private static final String STAGE = "stage";
    private static final String READING = "reading";
    private static final String READ = "read";
    private static final String FOREIGN = "foreign";
    private static final int PAGE = 10_000;
    private static final Pattern MODIFIER = Pattern.compile("^(?:\\w+\\()+|\\)+$");

    private final Workspace workspace;
    private final Sharing sharing;
    private final Target target;
    private final Memo memo;

    public Takeover(Engine engine, Target target) {
        workspace = engine.workspace();
        sharing = engine.pipeline().sharing();
        this.target = target;
        memo = Memo.of(workspace.store(), target, TOPIC);
    }

    /** How many records of an index were last found to be nobody's. */
    public static long foreignIn(PipelineStore store, String application, String index) {
        return new Memo(store, application, index, TOPIC).read().path(FOREIGN).asLong();
    }

    public void noteForeign(long records) {
        memo.write(memo.read().put(FOREIGN, records));
    }

    boolean isOwed() {
        return memo.read().path(STAGE).asText(READING).equals(READING);
    }

    /** Returns why it must wait, if so. */
    Optional<Problem> run() {
        try {
            if (hasGap() && target.remote().count() > 0) {
                return Optional.of(new Problem(
                        target.name()
                                + " has records, which may be newer than ours, since some of our input is missing",
                        "Supply what is missing or a newer full export, or run camelia skip."));
            }
            fillLedger();
        } catch (Refusal refusal) {
            if (refusal.status() != 403
                    || !refusal.said().toLowerCase(Locale.ROOT).contains("not allowed")) {
                throw refusal;
            }
            workspace
                    .tally()
                    .note("the key may not browse " + target.name() + ", so every record is sent, whatever it has");
        } finally {
            workspace.tally().phase("");
        }
        memo.write(Json.object().put(STAGE, READ));
        return Optional.empty();
    }

    private boolean hasGap() {
        return workspace
                .store()
                .read(tables -> tables.holds().of(Hold.Kind.GAP).stream()
                        .anyMatch(row -> row.decision() != Holds.Decision.SKIPPED));
    }

    private void fillLedger() {
        forgetUnclaimed();
        List<Set<String>> used = new ArrayList<>(1);
        target.remote().browse("*", page -> {
            workspace.tally().phase("reading " + target.name());
            if (used.isEmpty()) {
                used.add(fieldsInUse());
            }
            Map<Slot, Ledger.Row> rows = new HashMap<>();
            for (ObjectNode found : page) {
                ObjectNode record = sharing.ours(found);
                Slot slot =
                        new Slot(target.id(), record.path(IndexRecord.OBJECT_ID).asText());
                if (Address.storable(slot.objectId())) {
                    RecordHash hash = RecordHash.of(record, target.spec().stampFields());
                    // Only the loss of a field that search depends on is worth holding a takeover for.
                    rows.put(
                            slot,
                            new Ledger.Row(
                                    slot,
                                    Ledger.UNOWNED,
                                    hash,
                                    target.traits().of(Outline.of(record.retain(used.get(0))))));
                }
            }
            workspace.store().write(tables -> {
                rows.keySet().removeAll(tables.ledger().at(rows.keySet()).keySet());
                rows.keySet()
                        .removeAll(tables.neighbours(sharing.rivals())
                                .owners(rows.keySet())
                                .keySet());
                tables.ledger().add(List.copyOf(rows.values()), workspace.now());
            });
        });
    }

    /** The top-level fields that the index searches, ranks or facets on. */
    private Set<String> fieldsInUse() {
        ObjectNode settings;
        try {
            settings = target.remote().settings().orElseGet(Json::object);
        } catch (Refusal refusal) {
            if (!refusal.lasting()) {
                throw refusal;
            }
            return Set.of();
        }
        return Stream.of(
                        "searchableAttributes",
                        "attributesToIndex",
                        "attributesForFaceting",
                        "customRanking",
                        "ranking",
                        "numericAttributesForFiltering",
                        "attributeForDistinct")
                .map(settings::path)
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(JsonNode::isTextual)
                .flatMap(entry -> Stream.of(entry.asText().split(",")))
                .map(attribute -> MODIFIER.matcher(attribute.strip()).replaceAll(""))
                .flatMap(attribute -> Stream.of(attribute, attribute.replaceFirst("\\..*", "")))
                .collect(Collectors.toSet());
    }

    /** Whether there are ledger rows that {@link #conclude} has to see to. */
    boolean isOpen() {
        return memo.read().path(STAGE).asText().equals(READ);
    }

    /** Once every unit has been built. It waits while we have nothing in the index, as the input may be yet to come. */
    void conclude() {
        if (workspace
                .store()
                .read(tables -> tables.withheld().any() || !tables.ledger().anyOwned(target.id()))) {
            return;
        }
        long foreign = forgetUnclaimed();
        boolean reported = foreign > 0 && !sharing.isPartial();
        memo.write(Json.object().put(STAGE, "done").put(FOREIGN, reported ? foreign : 0));
        if (reported) {
            workspace
                    .tally()
                    .note(target.name() + " has " + Text.count(foreign, "record")
                            + " that the source lacks. They stay until camelia verify --repair or a reindex.");
        }
    }

    private long forgetUnclaimed() {
        long total = 0;
        while (workspace.store().read(tables -> tables.ledger().anyUnowned(target.id()))) {
            total += workspace.store().writeAndGet(tables -> tables.ledger().forgetUnowned(target.id(), PAGE));
        }
        return total;
    }
}
