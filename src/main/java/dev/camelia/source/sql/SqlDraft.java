package dev.camelia.source.sql;

import dev.camelia.config.SourceType;
import dev.camelia.jdbc.Dialect;
import dev.camelia.jdbc.Login;
import dev.camelia.jdbc.ReadPool;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Guesses a pipeline from a database's tables. What it indexes becomes public, so it errs towards less. */
final class SqlDraft {
    private static final Pattern CATALOG = Pattern.compile("(?i).*(product|article|catalog|part|item|book)s?");
    private static final Pattern UPDATED =
            Pattern.compile("(?i)((last|date)_?)?(updated?|modified|changed)(_?(at|on|date|time))?");
    private static final Pattern PRIVATE = Pattern.compile("(?i).*(passw|secret|token|e_?mail|phone|cost|margin).*");
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");
    private static final Set<String> KEYWORDS = Set.of(
            "order",
            "group",
            "user",
            "key",
            "desc",
            "index",
            "table",
            "default",
            "from",
            "to",
            "condition",
            "range",
            "rank",
            "references",
            "values",
            "check",
            "limit");

    private final Dialect dialect;
    private final List<String> lines = new ArrayList<>();
    private final List<String> findings = new ArrayList<>();

    private SqlDraft(Dialect dialect) {
        this.dialect = dialect;
    }

    static Optional<SourceType.Draft> of(String target, Path folder) {
        String url = target.matches("(?i)(?!jdbc:).*\\.(db|sqlite3?)") ? "jdbc:sqlite:" + target : target;
        if (!url.startsWith("jdbc:")) {
            return Optional.empty();
        }
        Login login = new Login(url);
        try (ReadPool pool = new ReadPool(login, ReadPool.Limits.USUAL)) {
            return Optional.of(new SqlDraft(pool.dialect()).draft(login, pool.describe(Table::all), folder));
        }
    }

    private SourceType.Draft draft(Login login, List<Table> tables, Path folder) {
        Table main = tables.stream()
                .filter(table -> table.key().size() == 1)
                .max(Comparator.comparing(
                                (Table table) -> CATALOG.matcher(table.name()).matches())
                        .thenComparing(table -> referring(tables, table).size())
                        .thenComparing(table -> table.columns().size()))
                .orElseThrow(() -> new Failure(
                        "the database " + login + " shows no table with a primary key of one column",
                        "Check the URL and the user's rights, or write the pipeline as docs/sql.md shows."));
        String pipeline = main.name().replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^_|_$", "");
        findings.add("Of " + Text.count(tables.size(), "table") + ", " + main.name()
                + " looks most like a catalog. Its id is " + main.key().get(0) + ".");
        lines.addAll(List.of("source:", "  type: sql"));
        connection(login, folder);
        lines.add("  # Anyone with the search key can read every column that the query gives.");
        lines.add("  query: " + yaml(select(main)));
        lines.add("  id: " + yaml(main.key().get(0)));
        updatedAt(main);
        children(main, referring(tables, main));
        return new SourceType.Draft(pipeline.isEmpty() ? "rows" : pipeline, String.join("\n", lines) + "\n", findings);
    }

    private void connection(Login login, Path folder) {
        if (dialect == Dialect.SQLITE) {
            Path file = Path.of(login.toString().replaceFirst("^jdbc:sqlite:(file:)?", ""))
                    .toAbsolutePath();
            lines.add("  url: "
                    + yaml("jdbc:sqlite:" + folder.toAbsolutePath().normalize().relativize(file.normalize())));
            return;
        }
        String url = login.withoutPassword();
        lines.add("  url: " + Json.object().textNode(login.withVariables(findings::add)));
        if (!url.equals(login.url())) {
            lines.add("  password: ${DB_PASSWORD}");
            findings.add("The password is not written to the file. Set DB_PASSWORD to it.");
        }
    }

    private void updatedAt(Table table) {
        Optional<String> column =
                table.columns().stream().filter(UPDATED.asMatchPredicate()).findFirst();
        lines.add(column.map(name -> "  updated-at: " + yaml(name))
                .orElse("  # updated-at: changed   # a timestamp or version column makes edits show within seconds"));
        findings.add(column.map(name -> "Edits are found by " + name + ", and deletes by a comparison every 5 minutes.")
                .orElse("No column tells when a row changed, so everything is compared once a minute."));
    }

    // Orders and customers refer to products too, so these are only offered.
    private void children(Table main, List<Table> children) {
        if (!children.isEmpty()) {
            lines.add("  # children:");
            children.forEach(child -> lines.add("  #   %s: {query: %s, parent: %s}"
                    .formatted(
                            yaml(child.name()),
                            yaml("SELECT * FROM " + sql(child.name())),
                            yaml(child.references().getOrDefault(main.name(), "")))));
            findings.add(Text.some(children.stream().map(Table::name).toList(), children.size())
                    + " could be nested in each record; see the comments under children.");
        }
    }

    private String select(Table table) {
        List<String> hidden = table.columns().stream()
                .filter(column ->
                        PRIVATE.matcher(column).matches() && !table.key().contains(column))
                .toList();
        if (!hidden.isEmpty()) {
            findings.add("Left out, as they look private: " + String.join(", ", hidden) + ".");
        }
        return table.columns().stream()
                .filter(column -> !hidden.contains(column))
                .map(this::sql)
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + sql(table.name())));
    }

    private static List<Table> referring(List<Table> tables, Table target) {
        return tables.stream()
                .filter(table -> !table.equals(target) && table.references().containsKey(target.name()))
                .toList();
    }

    private String sql(String name) {
        return PLAIN_NAME.matcher(name).matches() && !KEYWORDS.contains(name) ? name : dialect.quote(name);
    }

    private static String yaml(String text) {
        return Json.object().textNode(text).toString();
    }
}
