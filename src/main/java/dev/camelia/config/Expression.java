package dev.camelia.config;

import dev.camelia.model.BadUsage;
import java.util.Objects;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Version;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** A jq expression whose syntax is sound. */
public record Expression(@Shorthand String text) {
    public static final Version DIALECT = Versions.JQ_1_6;

    public Expression {
        compile(text);
    }

    public JsonQuery query() {
        return compile(text);
    }

    private static JsonQuery compile(String text) {
        try {
            return JsonQuery.compile(text, DIALECT);
        } catch (StackOverflowError e) {
            throw new BadUsage("this expression is nested too deeply", "Simplify it, or write a hook.");
        } catch (JsonQueryException e) {
            String where = String.valueOf(
                            Objects.requireNonNullElse(e.getCause(), e).getMessage())
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new BadUsage(
                    "this is not jq: " + where,
                    "Write a field as .price, or as .[\"Variant Price\"] if its name has spaces or symbols.");
        }
    }
}
