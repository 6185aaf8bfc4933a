package dev.camelia.source.sql;

import com.fasterxml.jackson.annotation.JacksonInject;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.config.Default;
import dev.camelia.config.Limits;
import dev.camelia.config.Shorthand;
import dev.camelia.jdbc.Login;
import dev.camelia.jdbc.ReadPool;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Schedule;
import dev.camelia.model.Secret;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The {@code source:} block of {@code type: sql}. */
public record SqlSettings(
        @JacksonInject Path file,

        @JsonPropertyDescription("The JDBC URL, such as jdbc:postgresql://host/database or jdbc:sqlite:file.")
        String url,

        @JsonPropertyDescription("A user who may read the tables.")
        Optional<String> user,

        @JsonPropertyDescription("That user's password.") Optional<Secret> password,

        @JsonPropertyDescription("The JDBC jar of a database other than PostgreSQL, MySQL, MariaDB and SQLite.")
        Optional<Path> driver,

        @JsonPropertyDescription("A SELECT that gives one row for each record.")
        String query,

        @JsonPropertyDescription("The column that becomes the objectID.") @Default("id")
        String id,

        @JsonPropertyDescription("Lists to nest in each record, by the name of their field.")
        Map<String, Child> children,

        @JsonPropertyDescription("Text columns that hold JSON, in the query or its children.")
        List<String> json,

        @JsonPropertyDescription("A timestamp or version column that rises whenever a row changes.")
        Optional<String> updatedAt,

        @JsonPropertyDescription("A table that logs the id of each changed row.")
        Optional<Log> changelog,

        @JsonPropertyDescription("How often updated-at and the changelog are asked for changes.") @Default("1s")
        Schedule poll,

        @JsonPropertyDescription("How long a transaction may stay open and still be noticed through updated-at.")
        @Default("1m")
        Duration overlap,

        @JsonPropertyDescription(
                "How often every row is compared, which finds deletes and all else; by default 5m with updated-at or a changelog, else 1m.")
        Optional<Schedule> compare,

        @JsonPropertyDescription("The most connections to open.") @Default("4")
        int connections,

        @JsonPropertyDescription("How long one query may take.") @Default("5m")
        Duration timeout,

        @JsonPropertyDescription("The most queries a second; no limit by default.")
        Optional<Integer> maxQueriesPerSecond) {

    private static final String SQLITE = "jdbc:sqlite:";

    public record Child(
            @JsonPropertyDescription("A SELECT that gives the list items of all records.")
            String query,

            @JsonPropertyDescription("Its column that holds the record's id.")
            String parent,

            @JsonPropertyDescription("Columns to sort the list by, each with an optional desc.")
            List<String> orderBy,

            @JsonPropertyDescription("Its timestamp or version column that rises whenever a row changes.")
            Optional<String> updatedAt) {

        private static final Pattern ORDERED =
                Pattern.compile("(?is)\\border\\s+by\\s(?!.*\\b(limit|fetch)\\b)[^()']*$");

        public Child {
            query = Query.cleaned(query);
            if (ORDERED.matcher(query).find()) {
                throw new BadUsage(
                        "a child query ends with ORDER BY, which databases may ignore in a subquery",
                        "Name those columns in order-by instead.");
            }
        }
    }

    public record Log(
            @Shorthand @JsonPropertyDescription("The table's name, as in SQL.")
            String table,

            @JsonPropertyDescription("Its auto-increment column.") @Default("version")
            String version,

            @JsonPropertyDescription("Its column with the id of the row that was added, changed or deleted.")
            @Default("id")
            String id) {}

    public SqlSettings {
        query = Query.cleaned(query);
        Limits.within("connections", connections, 1, 64);
        Limits.within("timeout, in seconds,", timeout.toSeconds(), 1, 86_400);
        maxQueriesPerSecond.ifPresent(rate -> Limits.within("max-queries-per-second", rate, 1, 1_000_000));
        if (url.startsWith(SQLITE) && !url.startsWith(SQLITE + "file:")) {
            String[] pathAndOptions = url.substring(SQLITE.length()).split("\\?", 2);
            pathAndOptions[0] =
                    file.resolveSibling(pathAndOptions[0]).normalize().toString();
            url = SQLITE + String.join("?", pathAndOptions);
        }
        url = new Login(url).url();
    }

    ReadPool pool() {
        return new ReadPool(
                new Login(url, user, password, driver), new ReadPool.Limits(connections, timeout, maxQueriesPerSecond));
    }

    boolean noticesChanges() {
        return updatedAt.isPresent() || changelog.isPresent();
    }

    Schedule comparing() {
        return compare.orElse(new Schedule.Every(Duration.ofMinutes(noticesChanges() ? 5 : 1)));
    }

    @Override
    public String toString() {
        return new Login(url).toString();
    }
}
