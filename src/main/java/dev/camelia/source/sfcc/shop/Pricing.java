package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Entry;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What products cost at one moment. */
public final class Pricing {
    /**
     * One book's price for a single item.
     *
     * @param product whose table it is: the product's own, its master's or that of a set's member
     * @param percentage the share of the base price that the table states, if it states no amount
     * @param input the file that brought the table
     */
    public record Offer(
            BigDecimal price,
            Book book,
            String product,
            Window window,
            Optional<BigDecimal> percentage,
            String input) {}

    private record Table(Book book, Element xml, Window window, String input) {}

    private static final Map<String, Integer> DIGITS = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .collect(Collectors.toMap(Currency::getCurrencyCode, Currency::getDefaultFractionDigits));

    private final Products products;
    private final Moment moment;
    private final Map<String, List<Offer>> offers = new HashMap<>();
    private final Map<String, Map<String, Offer>> best = new HashMap<>();

    public Pricing(Products products, Moment moment) {
        this.products = products;
        this.moment = moment;
    }

    /** The lowest price in each currency that has one. */
    public Map<String, Offer> best(Product product) {
        Map<String, Offer> lowest = best.get(product.id());
        if (lowest == null) {
            lowest = new TreeMap<>();
            collect(product, lowest, new HashSet<>());
            best.put(product.id(), lowest);
        }
        return lowest;
    }

    private void collect(Product product, Map<String, Offer> lowest, Set<String> visited) {
        if (!product.isSet()) {
            offers(product).forEach(offer -> lowest.merge(offer.book().currency(), offer, Pricing::cheaper));
        } else if (visited.add(product.id())) {
            for (String id : Links.setMembers(product.xml())) {
                products.find(id)
                        .filter(member -> member.isOnline(moment))
                        .ifPresent(member -> sold(member).forEach(item -> collect(item, lowest, visited)));
            }
        }
    }

    /** What a shopper can buy of a set's member: a master or group is sold as its online variants. */
    private List<Product> sold(Product member) {
        return products.sellable(member).stream()
                .filter(item -> item.isOnline(moment))
                .toList();
    }

    private static Offer cheaper(Offer a, Offer b) {
        return b.price().compareTo(a.price()) < 0 ? b : a;
    }

    /** Each book's price. A variant takes its master's in a currency where it has none. */
    public List<Offer> offers(Product product) {
        List<Offer> own = ownOffers(product);
        if (product.type() != Product.Type.VARIANT) {
            return own;
        }
        List<Offer> masters = ownOffers(product.root());
        if (masters.isEmpty()) {
            return own;
        }
        List<Offer> all = new ArrayList<>(own);
        for (Offer inherited : masters) {
            if (own.stream()
                    .noneMatch(offer ->
                            offer.book().currency().equals(inherited.book().currency()))) {
                all.add(inherited);
            }
        }
        return all;
    }

    private List<Offer> ownOffers(Product product) {
        return offers.computeIfAbsent(product.id(), id -> {
            List<Offer> found = new ArrayList<>();
            for (Table table : activeTables(id)) {
                Element tier = tier(table, BigDecimal.ONE);
                if (tier.exists()) {
                    BigDecimal figure = new BigDecimal(tier.text());
                    Optional<BigDecimal> percentage =
                            tier.tag() == Tag.PERCENTAGE ? Optional.of(figure) : Optional.empty();
                    (percentage.isEmpty()
                                    ? Optional.of(figure)
                                    : share(product, table.book().currency(), figure))
                            .ifPresent(price -> found.add(
                                    new Offer(price, table.book(), id, table.window(), percentage, table.input())));
                }
            }
            return found;
        });
    }

    private Optional<BigDecimal> share(Product product, String currency, BigDecimal percentage) {
        BigDecimal quantity = product.minimumOrder().max(BigDecimal.ONE);
        return base(product.id(), currency, quantity)
                .or(() -> base(product.root().id(), currency, quantity))
                .map(base -> base.multiply(percentage)
                        .movePointLeft(2)
                        .setScale(DIGITS.getOrDefault(currency, 2), RoundingMode.HALF_UP));
    }

    private Optional<BigDecimal> base(String id, String currency, BigDecimal quantity) {
        return activeTables(id).stream()
                .filter(table -> table.book().currency().equals(currency))
                .map(table -> tier(table, quantity))
                .filter(tier -> tier.tag() == Tag.AMOUNT)
                .map(tier -> new BigDecimal(tier.text()))
                .min(Comparator.naturalOrder());
    }

    /** In each online book of the site, the open table that started last. */
    private List<Table> activeTables(String id) {
        List<Table> tables = new ArrayList<>();
        for (Entry entry : products.prices(id)) {
            Book book = products.shop().books().get(entry.address().part());
            if (book == null || !book.isOnline(moment)) {
                continue;
            }
            Table active = null;
            for (Element xml : Bodies.decodeAll(entry.body())) {
                Window window = Window.of(xml);
                if (moment.isIn(window) && (active == null || supersedes(window, active.window()))) {
                    active = new Table(book, xml, window, entry.input());
                }
            }
            if (active != null) {
                tables.add(active);
            }
        }
        return tables;
    }

    private static boolean supersedes(Window window, Window other) {
        return window.from() == other.from() ? window.to() < other.to() : window.from() > other.from();
    }

    /** The tier with the highest quantity that does not pass this one. */
    private static Element tier(Table table, BigDecimal quantity) {
        Element found = Element.NONE;
        BigDecimal highest = null;
        for (Element tier : table.xml().children()) {
            if ((tier.tag() == Tag.AMOUNT || tier.tag() == Tag.PERCENTAGE)
                    && !tier.text().isEmpty()) {
                BigDecimal from = tier.number(Tag.QUANTITY, BigDecimal.ONE);
                if (from.compareTo(quantity) <= 0 && (highest == null || from.compareTo(highest) >= 0)) {
                    found = tier;
                    highest = from;
                }
            }
        }
        return found;
    }
}
