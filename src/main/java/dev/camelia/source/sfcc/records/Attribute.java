package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Function;

/**
 * One field of a product record.
 *
 * @param ofVariant whether the nested record models put it into each entry of {@code variants}
 */
record Attribute(String name, boolean ofVariant, Function<Subject, JsonNode> read) {}
