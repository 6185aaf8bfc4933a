package dev.camelia.source.sfcc.shop;

import dev.camelia.source.sfcc.export.Preference;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Set;

/** Times as Business Manager shows them: in the site's time zone. */
public final class Dates {
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("d MMMM yyyy HH:mm z", Locale.ENGLISH);
    private static final Set<String> ZONES = ZoneId.getAvailableZoneIds();

    private Dates() {}

    public static String show(Instant instant, Site site) {
        String zone = site.preferences()
                .get(Preference.TIMEZONE)
                .filter(ZONES::contains)
                .orElse("UTC");
        return FORMAT.format(instant.atZone(ZoneId.of(zone)));
    }
}
