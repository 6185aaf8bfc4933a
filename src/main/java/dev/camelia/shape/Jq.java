package dev.camelia.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.config.Expression;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.jspecify.annotations.Nullable;

/** Runs a jq expression on records. */
final class Jq {
    static final int MAX_RESULTS = 10_000;

    private static final int MAX_STEPS = 100_000;
    private static final ThreadLocal<int[]> STEPS = ThreadLocal.withInitial(() -> new int[1]);

    private static final Scope BUILTINS = Scope.newEmptyScope();

    static {
        BuiltinFunctionLoader.getInstance().loadFunctions(Expression.DIALECT, BUILTINS);
        for (int arguments = 1; arguments <= 3; arguments++) {
            BUILTINS.addFunction("range", arguments, counted(BUILTINS.getFunction("range", arguments)));
        }
    }

    /** A wrong value in {@code range(.quantity)} would never end. Other loops recurse, and so end with the stack. */
    private static Function counted(Function range) {
        return (scope, arguments, in, path, output, version) -> range.apply(
                scope,
                arguments,
                in,
                path,
                (number, at) -> {
                    if (++STEPS.get()[0] > MAX_STEPS) {
                        throw new Endless();
                    }
                    output.emit(number, at);
                },
                version);
    }

    private static final class Endless extends RuntimeException {}

    /** Lets {@code .Status} find {@code STATUS}, lest a header in another letter case filter everything out. */
    @SuppressWarnings("unchecked") // ObjectNode's own deepCopy narrows a generic return type.
    private static final class AnyCase extends ObjectNode {
        AnyCase() {
            super(Json.MAPPER.getNodeFactory());
        }

        @Override
        public @Nullable JsonNode get(String name) {
            return FieldPath.keyIn(this, name).map(_children::get).orElse(null);
        }

        @Override
        public boolean has(String name) {
            return _children.containsKey(name);
        }
    }

    private final String setting;
    private final Expression expression;
    private final JsonQuery query;

    /** @param setting the key under which it stands, for messages */
    Jq(String setting, Expression expression) {
        this.setting = setting;
        this.expression = expression;
        query = expression.query();
    }

    boolean mentions(String field) {
        return expression
                .text()
                .toLowerCase(Locale.ROOT)
                .contains(FieldPath.of(field).head().toLowerCase(Locale.ROOT));
    }

    /** Stricter than jq, to which the texts "false" and "0" are true. */
    boolean accepts(ObjectNode record, IndexSpec index) {
        boolean accepted = false;
        for (JsonNode result : results(record, index)) {
            if (!result.isBoolean() && !result.isNull()) {
                throw new Unfit(
                        setting + " gives " + Text.shorten(result.toString(), 80) + " and not true or false",
                        "Compare the value, as in .status == \"active\", or give its field the type boolean.");
            }
            accepted |= result.booleanValue();
        }
        return accepted;
    }

    List<ObjectNode> records(ObjectNode record, IndexSpec index) {
        List<ObjectNode> records = new ArrayList<>(1);
        for (JsonNode result : results(record, index)) {
            if (!(result instanceof ObjectNode object)) {
                throw new Unfit(
                        setting + " gives " + Text.shorten(result.toString(), 80) + " and not a record",
                        "Let it give objects, as in . + {onSale: true}.");
            }
            records.add(FieldPath.copyFor(false, object));
        }
        return records;
    }

    private List<JsonNode> results(ObjectNode record, IndexSpec index) {
        Scope scope = Scope.newChildScope(BUILTINS);
        scope.setValue("index", TextNode.valueOf(index.name()));
        scope.setValue("kind", TextNode.valueOf(index.kind()));
        scope.setValue("scope", TextNode.valueOf(index.scope()));
        List<JsonNode> results = new ArrayList<>(1);
        STEPS.get()[0] = 0;
        try {
            query.apply(scope, new AnyCase().setAll(record), result -> {
                if (results.size() == MAX_RESULTS) {
                    throw new Unfit(
                            setting + " gives more than " + Text.number(MAX_RESULTS) + " results",
                            "Correct the expression.");
                }
                results.add(result);
            });
        } catch (Endless | StackOverflowError e) {
            throw new Unfit(
                    setting + " counts past " + Text.number(MAX_STEPS) + " or recurses without end",
                    "Correct the record or the expression.");
        } catch (JsonQueryException e) {
            throw new Unfit(
                    setting + " fails: " + Text.shorten(e.getOriginalMessage(), 200),
                    "Correct the record or the expression.");
        }
        return results;
    }
}
