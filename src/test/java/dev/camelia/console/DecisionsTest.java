package dev.camelia.console;

import static dev.camelia.console.Bikes.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.app.Service;
import dev.camelia.console.monitor.Causes;
import dev.camelia.state.Actions;
import dev.camelia.state.Database;
import dev.camelia.state.Hold;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import dev.camelia.testing.Visitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator's decision covers, and what is kept of it. */
class DecisionsTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    @TempDir
    Path folder;

    private Shop shop() {
        Shop shop = new Shop(folder, algolia)
                .configure(Visitor.ACCOUNTS, "bikes: {source: {type: feed, snapshots: full, deltas: changes}}");
        shop.write("full/1.json", Bikes.catalog(3, 5));
        shop.write("changes/0001.json", Bikes.catalog(1, 6));
        return shop;
    }

    @Test
    void theRunbookHasEveryKindOfHold() throws IOException {
        String manual = Files.readString(Path.of("docs", "operations.md"));
        assertThat(Hold.Kind.values())
                .allSatisfy(kind -> assertThat(manual).containsIgnoringCase("\n| " + Causes.titleOf(kind) + " |"));
    }

    @Test
    void skipAndAcknowledgeCoverOnlyWhatThePageShowed() {
        Shop shop = shop();

        shop.sync();
        try (Service service = shop.serve()) {
            Visitor olga = new Visitor(service.url()).signIn("olga");
            shop.write("changes/0003.json", Bikes.catalog(1, 8));
            soon().until(() -> olga.page("/held").text().contains("missing input"));
            Element skip = olga.page("/held").expectFirst("form[action*=/skip]");
            Element acknowledge = olga.page("/held").expectFirst("form[action*=/ack]");

            // The missing file comes, but broken: another hold, which she has not seen.
            shop.write("changes/0002.json", "[{\"objectID\": ]");
            soon().until(() -> olga.page("/held").select("article .pill").text().equals("unreadable file"));
            olga.submit(skip);
            assertThat(olga.page("/held").text()).contains("Nothing was skipped");
            olga.submit(acknowledge);
            assertThat(olga.page("/held").text()).contains("Nothing was acknowledged");
            shop.run("sync").exits(3);
            assertThat(algolia.records("bikes").get("B1").path("price").asInt()).isEqualTo(6);

            olga.submit(olga.page("/held").expectFirst("form[action*=/ack]"));
            shop.run("status").exits(0);
            olga.submit(olga.page("/held").expectFirst("form[action*=/skip]"));
            soon().until(() -> algolia.records("bikes").get("B1").path("price").asInt() == 8);
            assertThat(olga.page("/actions").select("tbody th").eachText())
                    .satisfiesExactly(
                            what -> assertThat(what).startsWith("Skip (").contains("0002.json"),
                            what -> assertThat(what).isEqualTo("Acknowledge 1 hold"),
                            what -> assertThat(what).isEqualTo("Sync"),
                            what -> assertThat(what).isEqualTo("Sync"));
        }
    }

    @Test
    void commandsAreRecordedWithWhoGaveThem() {
        Shop shop = shop().env("SUDO_USER", "alice");
        List<String> recorded = List.of(
                "sync",
                "pause",
                "resume",
                "reindex --only bikes --in-place",
                "verify --repair",
                "retry bikes",
                "skip bikes",
                "ack bikes",
                "queue clear --yes",
                "replicas delete --unused --yes");
        Stream.concat(recorded.stream(), Stream.of("status", "sync --dry-run", "queue list"))
                .forEach(command -> shop.run(command.split(" ")).exits(0));
        shop.run("queue", "clear").exits(2);

        try (Database database = Database.open(shop.state())) {
            List<Actions.Action> actions = database.actions().before(Long.MAX_VALUE, 100).stream()
                    .sorted(Comparator.comparing(Actions.Row::id))
                    .map(Actions.Row::action)
                    .toList();
            assertThat(actions)
                    .map(Actions.Action::what)
                    .containsExactly(
                            "sync",
                            "pause",
                            "resume",
                            "reindex --only bikes --in-place",
                            "verify --repair",
                            "retry",
                            "skip (nothing)",
                            "acknowledge 0 holds",
                            "queue clear",
                            "replicas delete --unused");
            assertThat(actions)
                    .map(Actions.Action::who)
                    .containsOnly("alice as " + System.getProperty("user.name") + " (command line)");
            assertThat(database.actions().behind(actions.get(3).run().orElseThrow()))
                    .contains(actions.get(3));

            Actions.Action later = new Actions.Action(
                    Instant.now().plus(Actions.KEPT).plusSeconds(1).truncatedTo(java.time.temporal.ChronoUnit.SECONDS),
                    "bob",
                    "bikes",
                    "sync",
                    Optional.empty());
            database.actions().add(later);
            assertThat(database.actions().before(Long.MAX_VALUE, 100))
                    .map(Actions.Row::action)
                    .containsExactly(later);
        }
    }
}
