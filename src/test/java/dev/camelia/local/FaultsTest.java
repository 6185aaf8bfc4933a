package dev.camelia.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.camelia.testing.Algolia;
import dev.camelia.testing.Fault;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FaultsTest {
    @AutoClose
    private final Algolia algolia = Algolia.start();

    private Algolia.Response write(String id, int price) {
        return algolia.sendAs("any-key", "POST", "/1/indexes/shop/batch", """
                {"requests": [{"action": "updateObject", "body": {"objectID": "%s", "price": %d}}]}""".formatted(id, price));
    }

    private int price(String id) {
        return algolia.records("shop").get(id).path("price").asInt();
    }

    @Test
    void refusesTheChosenCallsAndAppliesNoneOfThem() {
        algolia.inject(Fault.refuse(429).after(1).times(2));

        assertThat(Stream.of("a", "b", "c", "d").map(id -> write(id, 1).status()))
                .containsExactly(200, 429, 429, 200);
        assertThat(algolia.records("shop")).containsOnlyKeys("a", "d");
        assertThat(algolia.operations()).isEqualTo(2);
        assertThat(algolia.requests()).isEqualTo(4);
    }

    @Test
    void refusesByContentUntilCleared() {
        algolia.inject(Fault.refuse(400).containing("poison").saying("No"));

        assertThat(write("a", 1).status()).isEqualTo(200);
        assertThat(write("poison", 1).body().path("message").asText()).isEqualTo("No");
        algolia.clearFaults();
        assertThat(write("poison", 1).status()).isEqualTo(200);
    }

    @Test
    void dropsTheConnectionBeforeOrAfterApplying() {
        algolia.inject(Fault.dropBeforeApplying().containing("lost"));
        algolia.inject(Fault.dropAfterApplying());

        assertThatThrownBy(() -> write("lost", 1)).isInstanceOf(UncheckedIOException.class);
        assertThatThrownBy(() -> write("kept", 1)).isInstanceOf(UncheckedIOException.class);
        assertThat(algolia.records("shop")).containsOnlyKeys("kept");
    }

    @Test
    void aLateWriteOverwritesANewerOne() {
        algolia.inject(Fault.applyLate());
        assertThatThrownBy(() -> write("a", 1)).isInstanceOf(UncheckedIOException.class);
        algolia.clearFaults();
        write("a", 2);
        assertThat(price("a")).isEqualTo(2);

        assertThat(algolia.landLateWrites()).isPositive();
        assertThat(price("a")).isEqualTo(1);
    }

    @Test
    void aHeldIndexPublishesNothingWhileOthersGoOn() {
        algolia.holdPublishing("shop");
        String task = "/1/indexes/shop/task/" + write("a", 1).body().path("taskID");
        algolia.save("other", "{\"objectID\": 7}");

        assertThat(algolia.indices()).containsExactly("other");
        assertThat(algolia.records("other")).containsOnlyKeys("7");
        assertThat(algolia.call("GET", task, "").path("status").asText()).isEqualTo("notPublished");
        algolia.resumePublishing();
        assertThat(algolia.call("GET", task, "").path("status").asText()).isEqualTo("published");
        assertThat(price("a")).isEqualTo(1);
    }
}
