package dev.camelia.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailedStepTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    @Test
    void aFailureBetweenBuildAndDiffIsReportedAsItself(@TempDir Path folder) throws SQLException {
        Shop shop = new Shop(folder, algolia)
                .configure("state: state", "shop: {source: {type: feed, snapshots: feed.json}}");
        shop.write("feed.json", "[{\"objectID\":\"a\"}]");
        shop.sync();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + shop.path("state/state.db"));
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TRIGGER refuse BEFORE INSERT ON trait BEGIN SELECT RAISE(ABORT, 'no room for a field'); END");
        }
        shop.write("feed.json", "[{\"objectID\":\"a\",\"name\":\"Dome\"}]");
        assertThat(shop.run("sync", "--timeout", "4s").exits(1).all())
                .contains("no room for a field")
                .doesNotContain("isFilling");
    }
}
