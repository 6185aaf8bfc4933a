package dev.camelia.storefront;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.algolia.Insights;
import dev.camelia.config.InsightsSettings;
import dev.camelia.model.BadInput;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import dev.camelia.shape.Dates;
import dev.camelia.shape.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Reads what a shop says that a visitor did, and checks it as Algolia would, since one bad event fails a whole request there. */
final class Conversions {

    private static final Pattern TOKEN = Pattern.compile("[a-zA-Z0-9_=/+-]{1,128}");
    private static final Pattern QUERY_ID = Pattern.compile("[0-9a-fA-F]{32}");
    private static final Pattern CURRENCY = Pattern.compile("[A-Za-z]{3}");
    private static final Pattern NAME = Pattern.compile("[^\\p{Cntrl}\\p{Cs}]{1,250}");
    private static final Pattern PUNCTUATION = Pattern.compile("[\\s_-]");
    private static final BigDecimal LARGEST = BigDecimal.TEN.pow(12);
    /** An event this close to Algolia's limit would pass it while it waits. */
    private static final Duration MARGIN = Duration.ofHours(1);

    private final Storefront storefront;
    private final UnaryOperator<String> columns;
    private final Numbers numbers;
    private final Dates dates;
    private final Instant now;
    private final Map<String, String> spellings = new HashMap<>();

    private Conversions(
            Storefront storefront, UnaryOperator<String> columns, Numbers numbers, Dates dates, Instant now) {
        this.storefront = storefront;
        this.columns = columns;
        this.numbers = numbers;
        this.dates = dates;
        this.now = now;
    }

    static Conversions ofRequests(Storefront storefront, InsightsSettings settings, Instant now) {
        return new Conversions(
                storefront,
                field -> field,
                new Numbers(Optional.empty()),
                new Dates(Optional.empty(), settings.timeZone()),
                now);
    }

    static Conversions ofFiles(Storefront storefront, InsightsSettings settings, Instant now) {
        return new Conversions(
                storefront,
                settings::columnOf,
                new Numbers(settings.numberFormat()),
                new Dates(settings.dateFormat(), settings.timeZone()),
                now);
    }

    Conversion.Type typeOf(JsonNode event) {
        return switch (plain(text(event, "type"))) {
            case "purchase" -> Conversion.Type.PURCHASE;
            case "addtocart" -> Conversion.Type.ADD_TO_CART;
            case "wishlist" -> Conversion.Type.WISHLIST;
            default ->
                throw new BadInput(
                        "type is " + Text.quote(text(event, "type")), "Write purchase, add-to-cart or wishlist.");
        };
    }

    /** The lines under {@code items}, or the one that the event is itself. */
    List<Conversion.Line> linesOf(JsonNode event) {
        JsonNode items = field(event, "items");
        List<JsonNode> lines = items.isArray() && !items.isEmpty()
                ? items.valueStream().toList()
                : List.of(items.isObject() ? items : event);
        return lines.stream().map(this::line).toList();
    }

    /** Whether it is one line of an order, which may have others in the rows around it. */
    boolean isLine(JsonNode row) {
        return field(row, "items").isMissingNode();
    }

    private Conversion.Line line(JsonNode item) {
        BigDecimal quantity = number(item, "quantity").orElse(BigDecimal.ONE);
        if (quantity.signum() == 0) {
            throw new BadInput("quantity is 0", "Leave such a line out.");
        }
        // Algolia counts whole things, so 0.4 kg is one thing at the price of 0.4.
        BigDecimal whole = quantity.setScale(0, RoundingMode.CEILING);
        UnaryOperator<BigDecimal> each = amount -> whole.compareTo(quantity) == 0
                ? amount
                : amount.multiply(quantity).divide(whole, MathContext.DECIMAL64);
        return new Conversion.Line(
                required(item, "objectID", NAME, "at most 250 characters on one line"),
                whole.longValue(),
                number(item, "price").map(each),
                number(item, "discount").map(each),
                optional(item, "queryID", QUERY_ID, "the 32 hexadecimal digits of a search's answer")
                        .toLowerCase(Locale.ROOT));
    }

    /** Whether the shop gave a place for the visitor's token and left it empty, as it does without consent. */
    boolean isAnonymous(JsonNode event) {
        return !field(event, "userToken").isMissingNode()
                && text(event, "userToken").isEmpty();
    }

    boolean isTooOld(JsonNode event) {
        return timeOf(event).isBefore(now.minus(Insights.OLDEST).plus(MARGIN));
    }

    Conversion read(Conversion.Type type, JsonNode event, List<Conversion.Line> lines) {
        if (isTooOld(event)) {
            throw new BadInput("time is " + timeOf(event), "Algolia takes events of the last 30 days.");
        }
        Store store = storeOf(event);
        String tokens = "up to 128 letters, digits and _=/+-";
        String receipt = type == Conversion.Type.PURCHASE
                ? required(event, "order", NAME, "at most 250 characters")
                : optional(event, "id", NAME, "at most 250 characters");
        return new Conversion(
                type,
                receipt.isEmpty() ? "" : type + " " + store.code() + " " + receipt,
                store,
                required(event, "userToken", TOKEN, tokens),
                optional(event, "authenticatedUserToken", TOKEN, tokens),
                currencyOf(event, store, lines),
                timeOf(event),
                lines);
    }

    /** The lines in a further row of an order, which need not say again whose it is. */
    List<Conversion.Line> moreLinesOf(Conversion order, JsonNode row) {
        Map.of("userToken", order.userToken(), "store", order.store().code(), "currency", order.currency())
                .forEach((name, first) -> {
                    String here = text(row, name);
                    if (!here.isEmpty() && !first.isEmpty() && !here.equalsIgnoreCase(first)) {
                        throw new BadInput(
                                columns.apply(name) + " differs from that of the order's first row",
                                "Give each order in a file its own number.");
                    }
                });
        List<Conversion.Line> lines = linesOf(row);
        requireCurrency(order.currency(), lines);
        return lines;
    }

    private Store storeOf(JsonNode event) {
        try {
            return storefront.store(text(event, "store"), "");
        } catch (Rejection rejection) {
            if (rejection.status != 404) {
                throw rejection;
            }
            throw new BadInput(
                    "store is " + Text.quote(text(event, "store")),
                    "Give one of the pipeline's store codes or locales.");
        }
    }

    /** Guessing among several would put a wrong amount into the shop's revenue. */
    private String currencyOf(JsonNode event, Store store, List<Conversion.Line> lines) {
        List<String> known = store.currencies(storefront.settings());
        String stated = optional(event, "currency", CURRENCY, "three letters").toUpperCase(Locale.ROOT);
        String currency = stated.isEmpty() && known.size() == 1 ? known.get(0) : stated;
        requireCurrency(currency, lines);
        return currency;
    }

    private void requireCurrency(String currency, List<Conversion.Line> lines) {
        if (currency.isEmpty()
                && lines.stream()
                        .anyMatch(line ->
                                line.price().isPresent() || line.discount().isPresent())) {
            throw new BadInput(
                    "there is a price, and " + columns.apply("currency") + " is missing",
                    "Add it, in a file to the order's first row, or set storefront.currencies to one code.");
        }
    }

    private Instant timeOf(JsonNode event) {
        String text = text(event, "time");
        Instant stated = text.isEmpty() ? now : dates.instantOf("time", text);
        if (stated.isAfter(now.plus(Duration.ofDays(1)))) {
            throw new BadInput(
                    "time is " + stated + ", which is in the future", "Correct it, or set date-format or time-zone.");
        }
        return stated.isAfter(now) ? now : stated;
    }

    private Optional<BigDecimal> number(JsonNode holder, String name) {
        if (text(holder, name).isEmpty()) {
            return Optional.empty();
        }
        JsonNode value = field(holder, name);
        BigDecimal number = value.isNumber() ? value.decimalValue() : numbers.numberOf(name, text(holder, name));
        if (number.signum() < 0 || number.compareTo(LARGEST) > 0 || Math.abs(number.scale()) > 30) {
            throw new BadInput(
                    name + " is " + Text.quote(text(holder, name)),
                    "Give a number from 0 to a trillion. Algolia takes no refunds.");
        }
        return Optional.of(number);
    }

    private String required(JsonNode holder, String name, Pattern form, String described) {
        String text = optional(holder, name, form, described);
        if (text.isEmpty()) {
            throw new BadInput(
                    columns.apply(name) + " is missing", "Add it. In files, insights.columns can name it otherwise.");
        }
        return text;
    }

    private String optional(JsonNode holder, String name, Pattern form, String described) {
        String text = text(holder, name);
        if (!text.isEmpty() && !form.matcher(text).matches()) {
            throw new BadInput(columns.apply(name) + " is " + Text.quote(text), "It must be " + described + ".");
        }
        return text;
    }

    private String text(JsonNode holder, String name) {
        JsonNode value = field(holder, name);
        if (value.isContainerNode()) {
            throw new BadInput(columns.apply(name) + " is a list or an object", "Give one value.");
        }
        return value.asText("").strip();
    }

    /** {@code user_token} and {@code User Token} are {@code userToken} too. */
    private JsonNode field(JsonNode holder, String name) {
        String column = columns.apply(name);
        if (holder.has(column)) {
            return holder.get(column);
        }
        String wanted = plain(column);
        return holder.propertyStream()
                .filter(field -> plain(field.getKey()).equals(wanted))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseGet(Json.MAPPER::missingNode);
    }

    private String plain(String name) {
        return spellings.computeIfAbsent(
                name, absent -> PUNCTUATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT));
    }
}
