package dev.camelia.local.search;

import dev.camelia.local.http.ApiError;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code filters} syntax into groups of alternatives, all of which must hold. OR binds tighter than AND. */
final class FilterParser {
    private static final int DEEPEST = 50;
    private static final String TEXT =
            "(\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|[^\\s()<>=!:\"'][^\\s()<>=!:\"]*+)";
    private static final String NUMBER = "(-?\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d++)?)";
    private static final Pattern RANGE = Pattern.compile(TEXT + "\\s*:\\s*" + NUMBER + "\\s+(?i:TO)\\s+" + NUMBER);
    private static final Pattern COMPARISON = Pattern.compile(TEXT + "\\s*(<=|>=|!=|<|>|=)\\s*" + NUMBER);
    private static final Pattern FACET =
            Pattern.compile("(?:" + TEXT + "\\s*:\\s*)?" + TEXT + "(?:<score=(\\d{1,5})>)?");
    private static final Pattern AND = Pattern.compile("AND(?=[\\s(])");
    private static final Pattern OR = Pattern.compile("OR(?=[\\s(])");
    private static final Pattern NOT = Pattern.compile("NOT(?=[\\s(])");
    private static final Pattern OPEN = Pattern.compile("\\(");
    private static final Pattern CLOSE = Pattern.compile("\\)");
    private static final Pattern END = Pattern.compile("\\z");

    private final String text;
    private final Matcher token;
    private int at;

    private FilterParser(String text) {
        this.text = text;
        token = END.matcher(text);
    }

    static List<List<Condition>> parse(String text) {
        if (text.isBlank()) {
            return List.of();
        }
        FilterParser parser = new FilterParser(text);
        List<List<Condition>> groups = parser.all(0);
        parser.expect(parser.take(END), "expected AND, OR or the end");
        return groups;
    }

    private List<List<Condition>> all(int depth) {
        expect(depth <= DEEPEST, "parentheses are nested too deeply");
        List<List<Condition>> groups = new ArrayList<>();
        do {
            groups.addAll(any(depth));
        } while (take(AND));
        return groups;
    }

    private List<List<Condition>> any(int depth) {
        List<List<Condition>> first = operand(depth);
        List<Condition> alternatives = new ArrayList<>(first.get(0));
        while (take(OR)) {
            List<List<Condition>> next = operand(depth);
            expect(
                    first.size() == 1 && next.size() == 1,
                    "filter (X AND Y) OR Z is not allowed, only (X OR Y) AND Z is allowed");
            expect(
                    next.get(0).get(0).kind() == alternatives.get(0).kind(),
                    "different types are not allowed in the same OR");
            alternatives.addAll(next.get(0));
        }
        return first.size() == 1 ? List.of(alternatives) : first;
    }

    private List<List<Condition>> operand(int depth) {
        boolean negated = take(NOT);
        if (!take(OPEN)) {
            Condition condition = condition();
            return List.of(List.of(negated ? condition.negate() : condition));
        }
        expect(!negated, "NOT cannot be applied to a group");
        List<List<Condition>> inner = all(depth + 1);
        expect(take(CLOSE), "expected ')'");
        return inner;
    }

    private Condition condition() {
        if (take(RANGE)) {
            return Condition.between(
                    unquoted(1), Double.parseDouble(token.group(2)), Double.parseDouble(token.group(3)));
        }
        if (take(COMPARISON)) {
            return Condition.comparing(unquoted(1), token.group(2), Double.parseDouble(token.group(3)));
        }
        expect(take(FACET), "expected a filter");
        return Condition.equalTo(
                token.group(1) == null ? "_tags" : unquoted(1),
                unquoted(2),
                token.group(3) == null ? 1 : Integer.parseInt(token.group(3)));
    }

    private String unquoted(int group) {
        String word = token.group(group);
        return word.startsWith("\"") || word.startsWith("'")
                ? word.substring(1, word.length() - 1).replaceAll("\\\\(.)", "$1")
                : word;
    }

    private boolean take(Pattern pattern) {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        boolean found = token.usePattern(pattern).region(at, text.length()).lookingAt();
        at = found ? token.end() : at;
        return found;
    }

    private void expect(boolean sound, String fault) {
        if (!sound) {
            throw ApiError.badRequest("filters: " + fault + " at col " + at);
        }
    }
}
