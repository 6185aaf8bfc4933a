package dev.camelia.source.magento.change;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Buckets;
import dev.camelia.jdbc.Checksums;
import dev.camelia.model.Json;
import dev.camelia.model.Marks;
import dev.camelia.model.Schedule;
import dev.camelia.model.Watch;
import dev.camelia.source.magento.content.Suggestions;
import dev.camelia.source.magento.product.Sales;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.Unit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Sales and search terms. They change with every order and search, so following them closely would waste writes. */
public final class Popularity implements Watch {
    private static final String SALES = "sales";
    private static final String TERMS = "terms";

    private final Watched watched;
    private final Schedule schedule;

    public Popularity(Watched watched, Schedule schedule) {
        this.watched = watched;
        this.schedule = schedule;
    }

    @Override
    public String name() {
        return "popularity";
    }

    @Override
    public Schedule schedule() {
        return schedule;
    }

    @Override
    public boolean isSlow() {
        return true;
    }

    @Override
    public String look(Optional<String> cursor, Marks marks, Consumer<String> notes) {
        Shop shop = watched.shop();
        JsonNode before = Json.parse(cursor.orElse("{}"));
        ObjectNode after = Json.object();
        if (Suggestions.areIndexed(shop)) {
            Checksums.Probe probe = Checksums.Probe.of(
                    Suggestions.qualifying(shop),
                    "query_id",
                    "store_id",
                    "query_text",
                    "num_results",
                    "popularity",
                    "updated_at");
            Checksums.Comparison terms = Checksums.compare(
                    shop.tables(),
                    List.of(probe),
                    Optional.ofNullable(before.path(TERMS).textValue()));
            if (terms.first()) {
                marks.everything();
            }
            terms.ids().forEach(id -> marks.unit(Unit.Kind.SUGGESTION.key(id)));
            after.put(TERMS, terms.cursor());
        }
        // Last, so that nothing can fail between builds getting new totals and their products being marked.
        if (Sales.areListed(shop)) {
            Buckets sums = watched.renewSales().checksums();
            Buckets.parse(before.path(SALES).asText())
                    .ifPresentOrElse(
                            earlier -> sums.changedSince(earlier).stream()
                                    .flatMapToLong(Buckets.Range::numbers)
                                    .forEach(id -> marks.unit(Unit.Kind.PRODUCT.key(id))),
                            marks::everything);
            after.put(SALES, sums.toCursor());
        }
        return after.toString();
    }
}
