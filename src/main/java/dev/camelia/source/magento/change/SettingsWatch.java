package dev.camelia.source.magento.change;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Json;
import dev.camelia.model.Marks;
import dev.camelia.model.Schedule;
import dev.camelia.model.Watch;
import dev.camelia.source.magento.shop.Shop;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads stores, settings, attributes, rates and taxes again. A change in any of them concerns every unit. */
public final class SettingsWatch implements Watch {
    private static final Duration EVERY = Duration.ofSeconds(10);

    private final Watched watched;
    private final Duration fullPass;
    private final Clock clock;

    /** @param fullPass how often every unit is built though nothing was seen to change; zero for never */
    public SettingsWatch(Watched watched, Duration fullPass, Clock clock) {
        this.watched = watched;
        this.fullPass = fullPass;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "settings";
    }

    @Override
    public Schedule schedule() {
        return new Schedule.Every(EVERY);
    }

    @Override
    public String look(Optional<String> cursor, Marks marks, Consumer<String> notes) {
        Shop shop = watched.renewShop();
        JsonNode before = Json.parse(cursor.orElse("{}"));
        long now = clock.instant().getEpochSecond();
        boolean passIsDue = !fullPass.isZero() && now - before.path("pass").asLong() >= fullPass.toSeconds();
        if (cursor.isPresent() && !before.path("settings").asText().equals(shop.settingsDigest())) {
            notes.accept("The shop's settings changed, so everything is built again.");
            marks.remapped();
        } else if (passIsDue || !before.path("data").asText().equals(shop.dataDigest())) {
            marks.everything();
        } else {
            return cursor.orElseThrow();
        }
        return Json.object()
                .put("settings", shop.settingsDigest())
                .put("data", shop.dataDigest())
                .put("pass", now)
                .toString();
    }
}
