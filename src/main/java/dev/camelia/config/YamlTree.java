package dev.camelia.config;

import dev.camelia.model.Text;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Parses YAML without deciding any type, so that {@code 007} and {@code no} stay as they were typed. */
final class YamlTree {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_VALUES = 500_000;
    private static final String QUOTE = "Put the value in quotes.";

    private final Mistakes mistakes;
    private int values;

    private YamlTree(Mistakes mistakes) {
        this.mistakes = mistakes;
    }

    /** @throws BadUsage if the text is not YAML */
    static Value parse(String text, Mistakes mistakes) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(MAX_VALUES);
        options.setNestingDepthLimit(MAX_DEPTH);
        try {
            Node root = new Yaml(options).compose(new StringReader(text));
            return root == null ? new Value.Absent(1) : new YamlTree(mistakes).value(root, 1, 0);
        } catch (MarkedYAMLException e) {
            // The library's own message quotes the line, and its problem may end in a piece of it: a password, perhaps.
            String problem = e.getProblem()
                    .replaceAll("(alias|tag handle|escape character|numbers, but found|not allowed)\\b.*", "$1");
            int line = e.getProblemMark().getLine() + 1;
            String from = e.getContextMark() == null || e.getContextMark().getLine() + 1 == line
                    ? ""
                    : " in what starts on line " + (e.getContextMark().getLine() + 1);
            mistakes.add(
                    line,
                    "this is not valid YAML: " + problem + from,
                    "Indent with spaces, and put single quotes around a value that holds ${...}, a backslash or a colon,"
                            + " or starts with a symbol.");
        } catch (YAMLException e) {
            mistakes.add(1, "this cannot be read as YAML: " + e.getMessage(), "Correct the file.");
        }
        throw mistakes.failure();
    }

    /** A setting's {@link Default}. Only a list, a block or quoted text needs the parser; a glob must not meet it. */
    static Value fallback(String yaml) {
        return yaml.matches("(?s)[\\[{\"'].*|.*: .*")
                ? parse(yaml, new Mistakes(Path.of("default")))
                : new Value.Scalar(yaml, true, 1);
    }

    /** @param line of the key, which is where users look */
    private Value value(Node node, int line, int depth) {
        if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
            mistakes.add(
                    line,
                    "aliases make the file deeper than " + MAX_DEPTH + " levels or larger than "
                            + Text.number(MAX_VALUES) + " values",
                    "Let no alias contain itself.");
            throw mistakes.failure();
        }
        if (node instanceof MappingNode mapping) {
            return block(mapping, line, depth);
        }
        if (node instanceof SequenceNode sequence) {
            return new Value.Items(
                    sequence.getValue().stream()
                            .map(item -> value(item, lineOf(item), depth + 1))
                            .toList(),
                    line);
        }
        ScalarNode scalar = (ScalarNode) node;
        if (!scalar.getTag().startsWith(Tag.PREFIX)) {
            mistakes.add(line, "a value starts with !, which YAML reads as a tag", QUOTE);
        }
        return scalar.getTag().equals(Tag.NULL)
                ? new Value.Absent(line)
                : new Value.Scalar(scalar.getValue(), scalar.isPlain(), line);
    }

    private Value block(MappingNode mapping, int line, int depth) {
        Map<String, Value> entries = new LinkedHashMap<>();
        List<Value> merged = new ArrayList<>();
        for (NodeTuple tuple : mapping.getValue()) {
            int keyLine = lineOf(tuple.getKeyNode());
            Value value = value(tuple.getValueNode(), keyLine, depth + 1);
            if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
                mistakes.add(keyLine, "a key is a list or a block", "Put it in quotes.");
            } else if (key.getTag().equals(Tag.MERGE)) {
                merged.addAll(value instanceof Value.Items list ? list.items() : List.of(value));
            } else if (value instanceof Value.Absent && lacksColon(tuple)) {
                mistakes.add(keyLine, "inside { } stands text without a key, as when a value holds a comma", QUOTE);
            } else {
                Value first = entries.putIfAbsent(key.getValue(), value);
                if (first != null) {
                    mistakes.add(
                            keyLine,
                            Text.quote(key.getValue()) + " already stands on line " + first.line(),
                            "Keep one of the two.");
                }
            }
        }
        for (Value other : merged) {
            if (other instanceof Value.Block block) {
                block.entries().forEach(entries::putIfAbsent);
            } else {
                mistakes.add(other.line(), "<< is not followed by a block", "Give it the alias of one.");
            }
        }
        return new Value.Block(entries, line);
    }

    private static boolean lacksColon(NodeTuple tuple) {
        Mark end = tuple.getKeyNode().getEndMark();
        int[] text = end.getBuffer();
        int next = end.getPointer();
        while (next < text.length && text[next] == ' ') {
            next++;
        }
        return next < text.length && text[next] != ':';
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
