package dev.camelia.source.magento.change;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Changelog;
import dev.camelia.jdbc.ReadFailure;
import dev.camelia.model.Json;
import dev.camelia.model.Marks;
import dev.camelia.model.Schedule;
import dev.camelia.model.Watch;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.Unit;
import java.time.Clock;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Follows Magento's changelog tables with a cursor of our own for each. While nothing happens, a look is one query. */
public final class Changelogs implements Watch {
    private final Watched watched;
    private final Schedule schedule;
    private final Comparison comparison;
    private final Clock clock;

    public Changelogs(Watched watched, Schedule schedule, Comparison comparison, Clock clock) {
        this.watched = watched;
        this.schedule = schedule;
        this.comparison = comparison;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "changelogs";
    }

    @Override
    public Schedule schedule() {
        return schedule;
    }

    @Override
    public String look(Optional<String> cursor, Marks marks, Consumer<String> notes) {
        Shop shop = watched.shop();
        Map<Log, String> ends;
        try {
            ends = ends(shop);
        } catch (ReadFailure e) {
            if (e.kind() != ReadFailure.Kind.NO_TABLE) {
                throw e;
            }
            // Switching an indexer to "update on save" drops its table.
            shop = shop.withTablesListedAgain();
            ends = ends(shop);
        }
        JsonNode before = Json.parse(cursor.orElse("{}"));
        ObjectNode after = Json.object();
        for (Map.Entry<Log, String> end : ends.entrySet()) {
            Log log = end.getKey();
            JsonNode known = before.path(log.table());
            Optional<String> position = Optional.ofNullable(known.path("at").textValue());
            boolean idle = known.path("ends").asText().equals(end.getValue())
                    && position.filter(at -> !Changelog.hasGaps(at)).isPresent();
            after.putObject(log.table())
                    .put("ends", end.getValue())
                    .put("at", idle ? position.orElseThrow() : follow(shop, log, position, marks, notes));
        }
        return after.toString();
    }

    /** Each table's first version and last row. */
    private static Map<Log, String> ends(Shop shop) {
        Map<Log, String> ends = new EnumMap<>(Log.class);
        List<Log> logs = Log.present(shop);
        if (!logs.isEmpty()) {
            shop.tables()
                    .each(
                            logs.stream()
                                    .map(log -> ("CONCAT_WS(' ', (SELECT MIN(version_id) FROM {%1$s}),"
                                                    + " (SELECT CONCAT_WS(' ', version_id, entity_id) FROM {%1$s} ORDER BY version_id DESC LIMIT 1))")
                                            .formatted(log.table()))
                                    .collect(Collectors.joining(", ", "SELECT ", "")),
                            row -> {
                                for (int i = 0; i < logs.size(); i++) {
                                    ends.put(logs.get(i), row.getString(i + 1));
                                }
                            });
        }
        return ends;
    }

    private String follow(Shop shop, Log log, Optional<String> position, Marks marks, Consumer<String> notes) {
        Fanout fanout = new Fanout(shop, marks);
        String table = shop.tables().dialect().quote(shop.tables().prefix() + log.table());
        Changelog.Progress progress = new Changelog(table, "version_id", "entity_id", clock)
                .read(
                        shop.tables(),
                        position,
                        ids -> log.mark(
                                fanout,
                                ids.stream()
                                        .filter(Unit::isId)
                                        .map(Long::valueOf)
                                        .toList()));
        progress.note().ifPresent(notes);
        // Magento prunes every hour, so that case gets the cheaper remedy.
        if (progress.history() == Changelog.History.RESET || (!progress.complete() && !comparison.hurry())) {
            marks.everything();
        }
        return progress.cursor();
    }
}
