package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Entry;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Preference;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.settings.SfccSettings;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** One site's preferences on one kind of instance, as the latest site archive gave them. */
public final class Preferences {
    private final Map<String, List<String>> values = new HashMap<>();
    private String defaultCurrency = "";
    private boolean exported;

    /** @param entries the mirror's {@link Kind#SITE} entries for the site */
    public Preferences(List<Entry> entries, SfccSettings.Instance instance) {
        Kind.inPart(entries, Kind.SITE_FILE)
                .ifPresent(entry -> defaultCurrency = Bodies.decode(entry).get(Tag.CURRENCY));
        for (String section : List.of("all-instances", instance.name().toLowerCase(Locale.ROOT))) {
            Kind.inPart(entries, section).ifPresent(entry -> {
                exported = true;
                for (Element preference : Bodies.decode(entry).children()) {
                    if (!preference.values().isEmpty()) {
                        values.put(preference.get(Tag.PREFERENCE_ID), preference.values());
                    }
                }
            });
        }
    }

    public boolean wereExported() {
        return exported;
    }

    String defaultCurrency() {
        return defaultCurrency;
    }

    public Optional<String> get(Preference preference) {
        return values.getOrDefault(preference.id(), List.of()).stream().findFirst();
    }

    /** The platform joins its own lists with colons, and merchants type the cartridge's with commas. */
    public List<String> list(Preference preference) {
        String separator = preference.id().startsWith("Site") ? ":" : ",";
        return values.getOrDefault(preference.id(), List.of()).stream()
                .flatMap(value -> Arrays.stream(value.split(separator, -1)))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }
}
