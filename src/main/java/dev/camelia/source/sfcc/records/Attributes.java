package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.source.sfcc.export.Preference;
import dev.camelia.source.sfcc.settings.Definition;
import dev.camelia.source.sfcc.settings.RecordModel;
import dev.camelia.source.sfcc.settings.SfccSettings;
import dev.camelia.source.sfcc.shop.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fields of a site's product records, and the refusal of those that no export can give. */
public final class Attributes {
    private static final String VARIANTS = "variants";
    private static final String CUSTOM = "custom.";
    private static final List<String> FLAT =
            List.of("name", "categoryPageId", "__primary_category", "in_stock", "price", "image_groups", "url");
    private static final List<String> NESTED = List.of(
            "name",
            "categoryPageId",
            "__primary_category",
            "image_groups",
            "defaultVariantID",
            "colorVariations",
            VARIANTS,
            "in_stock",
            "price",
            "color",
            "size",
            "url");
    private static final Pattern ACTIVE_DATA = Pattern.compile(
            "activeData\\..*|returnRate|costPrice|daysAvailable|availableDate|\\w+(Day|Week|Month|Year)");

    private final List<Attribute> atRoot = new ArrayList<>();
    private final List<Attribute> inVariants = new ArrayList<>();
    private final Set<String> sources = new HashSet<>();
    private final boolean hasVariants;

    public Attributes(Site site) {
        SfccSettings settings = site.settings();
        boolean flat = site.model() == RecordModel.VARIANT_LEVEL;
        Set<String> names = new LinkedHashSet<>(settings.attributes());
        if (names.isEmpty()) {
            names.addAll(flat ? FLAT : NESTED);
            names.addAll(settings.additionalAttributes().orElseGet(() -> preferred(site)));
        }
        names.addAll(settings.define().keySet());
        hasVariants = names.contains(VARIANTS) && !flat;
        for (String name : names) {
            if (!isStructure(name)) {
                Attribute attribute = resolve(name, settings);
                (attribute.ofVariant() && !flat ? inVariants : atRoot).add(attribute);
                Definition definition = settings.define().get(name);
                sources.add(definition == null ? attribute.name() : canonical(definition.from()));
            }
        }
    }

    /** Refuses what the settings alone show to be impossible. */
    public static void check(SfccSettings settings) {
        Stream.of(
                        settings.attributes(),
                        settings.additionalAttributes().orElse(List.of()),
                        settings.define().keySet())
                .flatMap(Collection::stream)
                .filter(name -> !isStructure(name) || settings.define().containsKey(name))
                .forEach(name -> resolve(name, settings));
    }

    /** Whether an export can give the attribute of this name. */
    public static boolean isAvailable(String name) {
        return isStructure(name) || BuiltIn.ALL.containsKey(name) || name.matches("custom\\.[^.]+");
    }

    List<Attribute> atRoot() {
        return atRoot;
    }

    List<Attribute> inVariants() {
        return inVariants;
    }

    boolean hasVariants() {
        return hasVariants;
    }

    public boolean readsStores() {
        return sources.contains("storeAvailability");
    }

    public boolean readsCustom(String id) {
        return sources.contains(CUSTOM + id) || (id.startsWith("refinement") && sources.contains(id));
    }

    private static boolean isStructure(String name) {
        return name.equals(VARIANTS) || name.equals("variantID") || name.equals(IndexRecord.OBJECT_ID);
    }

    private static String canonical(String name) {
        Attribute builtIn = BuiltIn.ALL.get(name);
        return builtIn == null ? name : builtIn.name();
    }

    private static List<String> preferred(Site site) {
        List<String> names = site.preferences().list(Preference.ADDITIONAL_ATTRIBUTES);
        for (String name : names) {
            if (!isAvailable(name) && !site.settings().define().containsKey(name)) {
                Problem problem = refusal(name).problem();
                throw new BadUsage(
                        "in the site preference " + Preference.ADDITIONAL_ATTRIBUTES.id() + ", " + problem.cause(),
                        "Set additional-attributes to the others. " + problem.remedy());
            }
        }
        return names;
    }

    private static Attribute resolve(String name, SfccSettings settings) {
        Definition definition = settings.define().get(name);
        if (definition == null) {
            return source(name, false, Optional.empty());
        }
        if (isStructure(name)) {
            throw new BadUsage("define cannot change " + name, "Choose another name.");
        }
        Function<Subject, JsonNode> read = source(definition.from(), definition.localized(), definition.type())
                .read();
        return new Attribute(
                name,
                definition.variantAttribute(),
                definition.fromMaster()
                        ? subject -> read.apply(
                                Subject.of(subject.view(), subject.product().root(), subject.locale()))
                        : read);
    }

    private static Attribute source(String name, boolean localized, Optional<Definition.Type> type) {
        if (!isAvailable(name) || isStructure(name)) {
            throw refusal(name);
        }
        Attribute builtIn = BuiltIn.ALL.get(name);
        return builtIn != null
                ? builtIn
                : new Attribute(name, true, new CustomValue(name.substring(CUSTOM.length()), localized, type));
    }

    private static BadUsage refusal(String name) {
        String attribute = "the attribute " + Text.quote(name);
        if (name.equals("promotionalPrice") || name.equals("promotions")) {
            return new BadUsage(
                    attribute + " needs the platform's promotion engine, and is in no export",
                    "Index pricebooks for list and sale prices, or bring it from a side file with join.");
        }
        if (ACTIVE_DATA.matcher(name).matches()) {
            return new BadUsage(
                    attribute + " is a sales figure, and is in no catalog export",
                    "Bring it from a side file with join.");
        }
        return new BadUsage(
                attribute + " is not one that exports can give",
                "Write a custom attribute as custom.<id>, or use one of: " + String.join(", ", BuiltIn.ALL.keySet())
                        + ".");
    }
}
