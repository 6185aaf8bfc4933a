package dev.camelia.source.magento.shop;

import dev.camelia.jdbc.Dialect;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Failure;
import dev.camelia.model.Text;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Queries on one shop. In their SQL, {@code {store}} stands for that table under the shop's prefix, and
 * {@code {version}} for the version of Adobe Commerce's scheduled content that is on show.
 */
public final class Tables implements Queries {
    private static final String CONFIG = "core_config_data";
    private static final String PRODUCTS = "catalog_product_entity";

    private final Queries db;
    private final String prefix;
    private final Set<String> names;
    private final LongSupplier version;

    private Tables(Queries db, String prefix, Set<String> names, LongSupplier version) {
        this.db = db;
        this.prefix = prefix;
        this.names = names;
        this.version = version;
    }

    /** The prefix of each Magento in the database. */
    public static List<String> prefixes(Queries db) {
        return prefixes(list(db));
    }

    private static List<String> prefixes(Set<String> all) {
        return all.stream()
                .filter(name -> name.endsWith(CONFIG))
                .map(name -> name.substring(0, name.length() - CONFIG.length()))
                .filter(prefix -> all.contains(prefix + PRODUCTS))
                .sorted()
                .toList();
    }

    private static Set<String> list(Queries db) {
        return Set.copyOf(db.list("SHOW TABLES", row -> row.getString(1)));
    }

    static Tables find(Queries db, Optional<String> wanted, Clock clock) {
        Set<String> all = list(db);
        List<String> found = prefixes(all);
        List<String> fitting = found.stream()
                .filter(prefix -> wanted.map(prefix::equals).orElse(true))
                .toList();
        if (found.isEmpty()) {
            throw new Failure(
                    "the database has no tables " + CONFIG + " and " + PRODUCTS + " under any prefix",
                    "Check that url names Magento's database, and that this user may SELECT from it.");
        }
        if (fitting.size() != 1) {
            throw new Failure(
                    "the database has Magento's tables under "
                            + found.stream().map(Text::quote).collect(Collectors.joining(" and ")),
                    "Set table-prefix to the one to read.");
        }
        String prefix = fitting.get(0);
        Set<String> names = under(prefix, all);
        Tables tables = new Tables(db, prefix, names, () -> clock.instant().getEpochSecond());
        return tables.stagedVersion()
                .map(version -> new Tables(db, prefix, names, () -> version))
                .orElse(tables);
    }

    private static Set<String> under(String prefix, Set<String> all) {
        return all.stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .collect(Collectors.toSet());
    }

    Tables listedAgain() {
        return new Tables(db, prefix, under(prefix, list(db)), version);
    }

    private Optional<Long> stagedVersion() {
        return has("flag")
                ? first("SELECT flag_data FROM {flag} WHERE flag_code = 'staging'", row -> row.getString(1))
                        .map(Pattern.compile("current_version\\D+(?:\\d+:\")?(\\d{1,18})")::matcher)
                        .filter(Matcher::find)
                        .map(found -> Long.valueOf(found.group(1)))
                : Optional.empty();
    }

    /** The same tables through another connection. */
    public Tables on(Queries other) {
        return new Tables(other, prefix, names, version);
    }

    public String prefix() {
        return prefix;
    }

    /** For a table that not every shop has. Any other is simply queried, so that its loss is an error. */
    public boolean has(String table) {
        return names.contains(table);
    }

    Set<String> columns(String table) {
        return Set.copyOf(list("SHOW COLUMNS FROM {" + table + "}", row -> row.getString(1)));
    }

    List<String> matching(String pattern) {
        return names.stream()
                .filter(Pattern.compile(pattern).asMatchPredicate())
                .sorted()
                .toList();
    }

    @Override
    public Dialect dialect() {
        return db.dialect();
    }

    @Override
    public <T> T query(String sql, RowMapper<T> result, Object... args) {
        StringBuilder expanded = new StringBuilder(sql.length() + 64);
        int done = 0;
        for (int open = sql.indexOf('{'); open >= 0; open = sql.indexOf('{', done)) {
            int close = sql.indexOf('}', open);
            String name = sql.substring(open + 1, close);
            expanded.append(sql, done, open)
                    .append(
                            name.equals("version")
                                    ? Long.toString(version.getAsLong())
                                    : dialect().quote(prefix + name));
            done = close + 1;
        }
        return db.query(expanded.append(sql, done, sql.length()).toString(), result, args);
    }

    /** Walks the numbers of a column in short queries. The condition is what follows {@code FROM}. */
    public void walk(String column, String condition, Consumer<Long> numbers) {
        walk(column, column, condition, numbers);
    }

    /** The same in the order of another column, which must be unique or the same. */
    void walk(String key, String column, String condition, Consumer<Long> numbers) {
        record Found(long key, long number) {}

        int page = 5000;
        for (long after = -1; ; ) {
            List<Found> found = list(
                    "SELECT %1$s, %2$s FROM %3$s AND %1$s > %4$d ORDER BY 1 LIMIT %5$d"
                            .formatted(key, column, condition, after, page),
                    row -> new Found(row.getLong(1), row.getLong(2)));
            found.forEach(each -> numbers.accept(each.number));
            if (found.size() < page) {
                return;
            }
            after = found.get(page - 1).key;
        }
    }
}
