package dev.camelia.config;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts environment variables into values. That happens after parsing, so their content is never read as YAML. */
record Variables(Map<String, String> env, Mistakes mistakes) {
    private static final Pattern REFERENCE =
            Pattern.compile("\\$\\$\\{|\\$\\{(?:([A-Za-z_][A-Za-z0-9_]*)(?::-([^}]*))?})?");

    /** Empty if a variable is not set, which is then reported. */
    Optional<String> expand(Value.Scalar scalar, String path) {
        int before = mistakes.count();
        String text = REFERENCE
                .matcher(scalar.text())
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().startsWith("$$")
                                ? "${"
                                : lookUp(found.group(1), found.group(2), scalar.line(), path)));
        return mistakes.count() == before ? Optional.of(text) : Optional.empty();
    }

    private String lookUp(@Nullable String name, @Nullable String fallback, int line, String path) {
        if (name == null) {
            mistakes.add(
                    line,
                    path + " has a ${ that starts no variable",
                    "Write ${NAME} or ${NAME:-default}, or $${ for the characters themselves.");
            return "";
        }
        String value = env.getOrDefault(name, "");
        if (value.isEmpty() && fallback == null) {
            mistakes.lack(
                    line,
                    path + " needs the environment variable " + name + ", which is "
                            + (env.containsKey(name) ? "empty" : "not set"),
                    "Set it, or give a default with ${" + name + ":-value}.");
        }
        return value.isEmpty() && fallback != null ? fallback : value;
    }
}
