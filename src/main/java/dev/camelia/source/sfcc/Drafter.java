package dev.camelia.source.sfcc;

import dev.camelia.config.SourceType;
import dev.camelia.config.YamlText;
import dev.camelia.model.BadInput;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Preference;
import dev.camelia.source.sfcc.records.Attributes;
import dev.camelia.source.sfcc.settings.SfccSettings;
import dev.camelia.source.sfcc.shop.Preferences;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the pipeline that {@code init} proposes for a folder of exports. */
final class Drafter {
    private final Survey survey;
    private final Path folder;
    private final StringBuilder yaml = new StringBuilder();
    private final List<String> findings = new ArrayList<>();

    private Drafter(Survey survey, Path folder) {
        this.survey = survey;
        this.folder = folder;
    }

    static Optional<SourceType.Draft> draft(String target, Path folder) {
        if (!Files.exists(Path.of(target))) {
            return Optional.empty();
        }
        Survey survey;
        try {
            survey = new Survey(Path.of(target).toAbsolutePath().normalize());
        } catch (IOException | UncheckedIOException e) {
            // What cannot be searched is not known to be the platform's, and another source may know it.
            return Optional.empty();
        }
        if (survey.full.isEmpty() && survey.outboxes.isEmpty()) {
            return Optional.empty();
        }
        if (survey.ids(Kind.CATALOG).isEmpty()) {
            Problem problem = survey.unreadable.stream()
                    .findFirst()
                    .orElse(new Problem(
                            target + " has SFCC exports, but no full export of a catalog",
                            "Name a folder that also holds a site archive."));
            throw new BadInput(problem.cause(), problem.remedy());
        }
        return Optional.of(new Drafter(survey, folder).write());
    }

    private SourceType.Draft write() {
        List<String> sites = survey.ids(Kind.SITE);
        String site = sites.isEmpty() ? "MySite" : sites.get(0);
        Preferences preferences = new Preferences(
                Stream.of(site, "")
                        .flatMap(key -> survey.entries(Kind.SITE)
                                .filter(entry -> entry.address().key().equals(key)))
                        .toList(),
                SfccSettings.Instance.PRODUCTION);
        String name = sites.isEmpty()
                ? "shop"
                : site.replaceAll("[^A-Za-z0-9_-]", "-").toLowerCase(Locale.ROOT);
        findings.add(
                "These are SFCC exports: " + Text.count(survey.ids(Kind.CATALOG).size(), "catalog") + ", "
                        + Text.count(survey.ids(Kind.BOOK).size(), "price book") + " and "
                        + Text.count(survey.ids(Kind.LIST).size(), "inventory list") + ".");
        if (sites.size() > 1) {
            findings.add("The pipeline is for the site " + site + ". Copy it for "
                    + Text.some(sites.subList(1, sites.size()), sites.size() - 1) + ".");
        }
        preferences
                .get(Preference.INDEX_PREFIX)
                .ifPresent(prefix -> findings.add("The cartridge writes to " + prefix + "__*. Set index-prefix to "
                        + prefix + " when you take over."));
        line("index-prefix: " + YamlText.value(name), "the products go to " + name + "__products__<locale>");
        line("source:", "docs/sfcc.md describes every key");
        line("  type: sfcc", "");
        line(
                "  site: " + YamlText.value(site),
                sites.isEmpty() ? "your site's id, for links and site-specific values" : "");
        writeFolders(site);
        if (preferences.wereExported()) {
            writePreferred(preferences);
        } else {
            writeGuesses();
        }
        line("  # urls: {storefront: \"https://www.example.com\"}", "the host of links and images");
        survey.unreadable.forEach(problem -> findings.add("A sync will hold this: " + problem));
        return new SourceType.Draft(name, yaml.toString(), findings);
    }

    private void writeFolders(String site) {
        // In an unpacked site archive each site has a folder, whose files do not say whose they are.
        List<Path> others = survey.ids(Kind.SITE).stream()
                .filter(other -> !other.equals(site))
                .flatMap(other -> Stream.of(Path.of("sites", other), Path.of("sites", other, "library")))
                .toList();
        List<Path> full = survey.full.stream()
                .filter(path -> others.stream().noneMatch(path::endsWith))
                .toList();
        line("  full: " + paths(full), "site archives and bare XML exports");
        if (survey.outboxes.isEmpty()) {
            line(
                    "  # deltas: [outbox/productDeltaExport, outbox/pricebookDeltaExport, outbox/inventoryDeltaExport]",
                    "");
        } else {
            line("  deltas: " + paths(survey.outboxes), "numbered archives, one folder for each delta export");
        }
        if (!survey.hasCatalogDeltas) {
            findings.add(
                    "No folder has catalog deltas, so product changes will wait for a full export. See docs/sfcc.md.");
        }
    }

    private void writePreferred(Preferences preferences) {
        line("  # These follow the site's preferences in the archive unless you set them.", "");
        List<String> locales = preferences.list(Preference.LOCALES_FOR_INDEXING);
        line("  # locales: " + list(locales.isEmpty() ? preferences.list(Preference.LOCALES) : locales), "");
        line(
                "  # record-model: "
                        + YamlText.value(
                                preferences.get(Preference.RECORD_MODEL).orElse("variant-level")),
                "variant-level, master-level or attribute-sliced");
        line(
                "  # index-out-of-stock: "
                        + YamlText.value(
                                preferences.get(Preference.INDEX_OUT_OF_STOCK).orElse("true")),
                "");
        Map<Boolean, List<String>> additional = preferences.list(Preference.ADDITIONAL_ATTRIBUTES).stream()
                .collect(Collectors.partitioningBy(Attributes::isAvailable));
        List<String> refused = additional.getOrDefault(false, List.of());
        line(
                (refused.isEmpty() ? "  # " : "  ") + "additional-attributes: "
                        + list(additional.getOrDefault(true, List.of())),
                "such as brand, short_description, custom.fabric");
        if (!refused.isEmpty()) {
            findings.add("The cartridge also indexes " + Text.some(refused, refused.size())
                    + ", which exports cannot give. See join.");
        }
    }

    private void writeGuesses() {
        String catalog = survey.assignments.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(survey.ids(Kind.CATALOG).get(0));
        Set<String> locales = new LinkedHashSet<>(List.of("default"));
        survey.languages.stream().filter(language -> !language.isEmpty()).forEach(locales::add);
        line("  catalog: " + YamlText.value(catalog), "the storefront catalog");
        line("  price-books: " + list(survey.ids(Kind.BOOK)), "the lowest price wins, so list only the site's");
        line(
                "  inventory-list: "
                        + YamlText.value(
                                survey.ids(Kind.LIST).stream().findFirst().orElse("")),
                "");
        line("  locales: " + list(locales), "");
        findings.add(
                "No export has the site's preferences, so catalog, price-books, inventory-list and locales are guesses: check them.");
    }

    private String paths(Collection<Path> paths) {
        return paths.stream().map(path -> YamlText.path(path, folder)).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String list(Collection<String> values) {
        return values.stream().map(YamlText::value).collect(Collectors.joining(", ", "[", "]"));
    }

    private void line(String text, String comment) {
        yaml.append(text).append(comment.isEmpty() ? "" : "   # " + comment).append('\n');
    }
}
