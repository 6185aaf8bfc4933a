package dev.camelia.source.feed;

import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Text;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the sampled values of one field have in common. */
final class Column {
    /** With more values than this, a field is no facet. */
    private static final int FEW = 200;

    private static final Pattern TAG = Pattern.compile("(?i)</[a-z]+\\d?>|<br ?/?>");
    private static final Pattern WORD = Pattern.compile("\\p{L}{2}");
    private static final Pattern NOT_A_UNIT = Pattern.compile("[\\d\\h.,'’+()-]");

    final String name;
    private final Set<Look> looks = EnumSet.allOf(Look.class);
    private final Set<String> units = new HashSet<>();
    private final Set<String> values = new HashSet<>();
    private final Set<Long> hashes = new HashSet<>();
    private long characters;
    long filled;
    long paths;
    int levels;
    boolean allScalar = true;
    boolean html;
    boolean words;
    boolean fractions;
    boolean commas;

    Column(String name) {
        this.name = name;
    }

    /** @param mayBeId whether to count its distinct values exactly, which takes memory */
    void add(JsonNode value, boolean mayBeId) {
        if (Fields.isEmpty(value) || (value.isTextual() && value.asText().isBlank())) {
            return;
        }
        filled++;
        allScalar &= value.isTextual() || value.isNumber();
        fractions |= value.isFloatingPointNumber();
        if (mayBeId) {
            hashes.add(Hashing.komihash5_0().hashCharsToLong(value.asText().strip()));
        }
        for (JsonNode item : value.isArray() ? value : List.of(value)) {
            if (item.isTextual() && !item.asText().isBlank()) {
                addText(item.asText().strip());
            } else if (!item.isTextual()) {
                looks.clear();
            }
        }
    }

    private void addText(String text) {
        characters += text.length();
        if (values.size() <= FEW) {
            values.add(Text.shorten(text, 100));
        }
        looks.removeIf(look -> !look.fits(text));
        if (is(Look.POINT_NUMBER) || is(Look.COMMA_NUMBER)) {
            units.add(NOT_A_UNIT.matcher(text).replaceAll(""));
            fractions |= text.contains(".") || text.contains(",");
        }
        html = html || TAG.matcher(text).find();
        words = words || WORD.matcher(text).find();
        commas |= text.contains(",");
        if (text.contains(" > ")) {
            paths++;
            levels = Math.max(levels, text.split(" > ", 10).length);
        }
    }

    /** Whether it has text values, and all of them look like this. */
    boolean is(Look look) {
        return !values.isEmpty() && looks.contains(look);
    }

    /** The currencies that stand beside its numbers. */
    List<String> currencies() {
        return units.stream().filter(unit -> !unit.isEmpty()).sorted().toList();
    }

    long distinct() {
        return hashes.size();
    }

    /** Whether its values repeat, as those of a filter do. */
    boolean hasFewValues() {
        return values.size() > 1 && values.size() <= FEW && values.size() < filled;
    }

    long averageLength() {
        return characters / Math.max(1, filled);
    }

    /** Matches its name in lower case, without an XML prefix, and with one space between words. */
    boolean isNamed(String regex) {
        return name.replaceFirst("^\\w+:", "")
                .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " ")
                .replaceAll("[^\\p{L}\\p{N}]+", " ")
                .strip()
                .toLowerCase(Locale.ROOT)
                .matches(regex);
    }
}
