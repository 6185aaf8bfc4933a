package dev.camelia.storefront;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.InsightsSettings;
import dev.camelia.model.BadInput;
import dev.camelia.model.Part;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.rows.BadRow;
import dev.camelia.rows.Layout;
import dev.camelia.rows.Row;
import dev.camelia.rows.RowSink;
import dev.camelia.rows.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The orders in one file. Rows with one order number belong together wherever they stand, and are held together. */
final class OrderFile implements RowSink {
    /** A file's orders are gathered in memory. */
    static final int MAX_LINES = 200_000;

    private static final int MAX_PROBLEMS = 100;

    private final Conversions reader;
    private final Map<String, Conversion> orders = new LinkedHashMap<>();
    private final Set<String> passedOver = new HashSet<>();
    private final Set<String> spoilt = new HashSet<>();
    private final List<Problem> problems = new ArrayList<>();
    private String label = "";
    private int lines;
    private int faults;

    /** The order of the row before, if that was one line of it. */
    private Optional<String> previous = Optional.empty();

    /** A bad row without an order number, until the next row shows which other order it may belong to. */
    private Optional<BadRow> stray = Optional.empty();

    OrderFile(Conversions reader) {
        this.reader = reader;
    }

    void read(Part part, InsightsSettings settings) throws IOException {
        label = part.label();
        previous = Optional.empty();
        stray = Optional.empty();
        Rows.read(
                part,
                new Layout(
                        Optional.of(settings.columnOf("order")),
                        Optional.empty(),
                        settings.encoding(),
                        Optional.empty(),
                        Optional.empty(),
                        List.of()),
                this);
    }

    @Override
    public void row(Row row) {
        ObjectNode fields = row.fields();
        String number = row.id();
        int before = lines++;
        previous = Optional.of(number).filter(any -> reader.isLine(fields));
        try {
            // Exports often give what concerns the whole order on its first row only.
            Conversion order = orders.get(number);
            if (order != null) {
                List<Conversion.Line> more = reader.moreLinesOf(order, fields);
                order.lines().addAll(more);
                lines = before + more.size();
            } else if (spoilt.contains(number)) {
                // Its other faults are worth knowing before the file is corrected.
                reader.linesOf(fields);
            } else if (passedOver.contains(number) || reader.isAnonymous(fields) || reader.isTooOld(fields)) {
                passedOver.add(number);
            } else {
                order = reader.read(Conversion.Type.PURCHASE, fields, new ArrayList<>(reader.linesOf(fields)));
                orders.put(number, order);
                lines = before + order.lines().size();
            }
        } catch (BadInput e) {
            spoil(
                    number,
                    new Problem(
                            label + " line " + row.line() + ", order " + Text.quote(number) + ": "
                                    + e.problem().cause(),
                            e.problem().remedy()));
        }
        stray.ifPresent(this::holdPreviousFor);
        stray = Optional.empty();
        requireRoom();
    }

    @Override
    public void bad(BadRow row) {
        lines++;
        spoil(row.id(), row.problem());
        if (row.id().isEmpty()) {
            holdPreviousFor(row);
            stray = Optional.of(row);
        }
        requireRoom();
    }

    /** An order is sent once, so a line that it went without could never follow. */
    private void holdPreviousFor(BadRow row) {
        previous.filter(orders::containsKey)
                .ifPresent(number -> spoil(
                        number,
                        new Problem(
                                label + " line " + row.line() + " has no order number, and may belong to order "
                                        + Text.quote(number),
                                "Correct or remove that row, and the order is sent.")));
    }

    private void requireRoom() {
        if (lines > MAX_LINES) {
            throw new BadInput(
                    label + " has more than " + Text.count(MAX_LINES, "line") + " of orders",
                    "Split it between orders.");
        }
    }

    private void spoil(String number, Problem problem) {
        orders.remove(number);
        spoilt.add(number);
        if (++faults <= MAX_PROBLEMS) {
            problems.add(problem);
        }
    }

    List<Conversion> orders() {
        return List.copyOf(orders.values());
    }

    /** Orders without a visitor's token, and those older than Algolia takes. */
    int passedOver() {
        return passedOver.size();
    }

    List<Problem> problems() {
        Problem more = new Problem(
                label + " has " + Text.count(faults - MAX_PROBLEMS, "more bad row"),
                "Correct the first ones, and the next are named.");
        return Stream.concat(problems.stream(), Stream.of(more).filter(any -> faults > MAX_PROBLEMS))
                .toList();
    }
}
